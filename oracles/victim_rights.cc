#include "oracles/victim_rights.h"

namespace ykchaos {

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
  const PromisedQueue& common = CommonAncestor(asker_leaf, *victim_leaf);
  if (RankBelow(&common, *victim_leaf, victim_spec.priority) > RankBelow(&common, asker_leaf, asker_spec.priority))
    return Rule::kVictimOutranksAsker;
  return std::nullopt;
}

}  // namespace ykchaos
