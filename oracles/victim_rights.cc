#include "oracles/victim_rights.h"

#include <cstdint>

namespace ykchaos {
namespace {

// Only the queues below the two leaves' common ancestor count. A priority fence hides all that lies below it.
std::int64_t RankOf(const PodSpec& pod, const PromisedQueue& leaf, const PromisedQueue& other_leaf) {
  std::int64_t rank = pod.priority;
  for (const PromisedQueue& queue : PathOf{leaf}) {
    if (queue.Holds(other_leaf)) break;
    if (queue.settings.priority_fence) rank = 0;
    rank += queue.settings.priority_offset;
  }
  return rank;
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
  if (RankOf(victim_spec, *victim_leaf, asker_leaf) > RankOf(asker_spec, asker_leaf, *victim_leaf))
    return Rule::kVictimOutranksAsker;
  return std::nullopt;
}

}  // namespace ykchaos
