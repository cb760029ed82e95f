#include "harness/search/campaign/exposure.h"

#include <tuple>

#include "harness/scenario/scenario_edits.h"
#include "harness/search/shrink/weight.h"
#include "oracles/judge.h"

namespace ykchaos {

std::map<Harmed, Rule> HarmsIn(const Recording& recording) {
  const Roster& roster = recording.history.roster;
  IdVector<AppId, QueueId> leaf_of;
  for (const Event& event : recording.history.events) {
    if (event.kind == EventKind::kAppPlaced) leaf_of.Ensure(event.app) = event.queue();
  }
  std::map<Harmed, Rule> harms;
  for (const Violation& violation : Judge(recording.history, recording.snapshot).violations) {
    if (violation.environment) continue;
    if (violation.rule == Rule::kVictimBelowGuarantee)
      harms.try_emplace({violation.queues[0], Harm::kLost}, violation.rule);
    // Any other ask that has triggered preemption was within a guarantee.
    if (violation.rule == Rule::kAskStarved ||
        (violation.rule == Rule::kPreemptorStuck && !roster.Spec(violation.pods[0]).daemon)) {
      harms.try_emplace({roster.Name(leaf_of[roster.AppOf(violation.pods[0])]), Harm::kDenied}, violation.rule);
    }
  }
  return harms;
}

bool IsUndisturbed(const Scenario& scenario) {
  return scenario.faults.empty() && ActionsOf<Submit>(scenario).size() == scenario.steps.size();
}

void Exposure::Add(const Harmed& harmed, const Scenario& scenario) {
  const auto rank = [](const Scenario& example) {
    return std::tuple(!IsUndisturbed(example), example.steps.size(), WeightOf(example), example.seed);
  };
  const auto [entry, is_new] = examples_.try_emplace(harmed, scenario);
  if (!is_new && rank(scenario) < rank(entry->second)) entry->second = scenario;
  if (examples_.size() > kMost) examples_.erase(std::prev(examples_.end()));
}

}  // namespace ykchaos
