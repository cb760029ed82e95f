#include "oracles/victim_rights.h"

#include <cstdint>
#include <ranges>
#include <vector>

namespace ykchaos {
namespace {

// Only the queues below the two leaves' common ancestor count.
bool Outranks(const PodSpec& victim, const PromisedQueue& victim_leaf, const PodSpec& asker,
              const PromisedQueue& asker_leaf) {
  std::int64_t asker_rank = asker.priority;
  for (const PromisedQueue& queue : PathOf{asker_leaf}) {
    if (queue.Holds(victim_leaf)) break;
    if (queue.settings.priority_fence) asker_rank = 0;
    asker_rank += queue.settings.priority_offset;
  }
  std::vector<const PromisedQueue*> upward;
  for (const PromisedQueue& queue : PathOf{victim_leaf}) {
    if (queue.Holds(asker_leaf)) break;
    upward.push_back(&queue);
  }
  // Below a priority fence only the offsets of fences count, and the pod's own priority does not.
  std::int64_t offsets = 0;
  bool fenced = false;
  for (const PromisedQueue* queue : std::views::reverse(upward)) {
    const QueueSettings& settings = queue->settings;
    if (settings.priority_fence && offsets + settings.priority_offset > asker_rank) return true;
    if (!settings.priority_fence) offsets += settings.priority_offset;
    fenced = fenced || settings.priority_fence;
  }
  return !fenced && victim.priority + offsets > asker_rank;
}

}  // namespace

std::optional<Rule> BarringLaw(const Replay& replay, PodId asker, PodId victim) {
  return BarringLaw(replay.roster().Spec(asker), *replay.LeafOf(asker), replay.roster().Spec(victim),
                    replay.LeafOf(victim));
}

std::optional<Rule> BarringLaw(const PodSpec& asker_spec, const PromisedQueue& asker_leaf, const PodSpec& victim_spec,
                               const PromisedQueue* victim_leaf) {
  if (victim_spec.daemon || victim_spec.is_static) return Rule::kVictimExempt;

  if (victim_leaf == nullptr) {
    return victim_spec.priority < asker_spec.priority ? std::nullopt : std::optional(Rule::kVictimOutranksAsker);
  }

  if (victim_leaf == &asker_leaf) return Rule::kVictimInOwnQueue;
  if (victim_leaf->settings.preemption_policy == PreemptionPolicy::kDisabled) return Rule::kVictimExempt;
  for (const PromisedQueue& queue : PathOf{asker_leaf}) {
    if (queue.Holds(*victim_leaf)) break;
    if (queue.settings.preemption_policy == PreemptionPolicy::kFence) return Rule::kVictimOutsideFence;
  }
  if (Outranks(victim_spec, *victim_leaf, asker_spec, asker_leaf)) return Rule::kVictimOutranksAsker;
  return std::nullopt;
}

}  // namespace ykchaos
