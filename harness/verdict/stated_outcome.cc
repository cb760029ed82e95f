#include "harness/verdict/stated_outcome.h"

#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"

namespace ykchaos {
namespace {

// As in a result's `pods`, a pod that was created again under its name takes the place of the one before it.
std::vector<PodId> FinalPodsMatching(const std::string& glob, const Recording& recording) {
  const Roster& roster = recording.history.roster;
  const IdVector<PodId, ClusterPod>& pods = recording.snapshot.cluster.pods;
  IdVector<PodId, char> is_replaced(pods.size());
  for (const PodId pod : pods.ids()) {
    const PodId predecessor = roster.pods()[pod].predecessor;
    if (predecessor && pods[pod].state != PodState::kUnborn) is_replaced[predecessor] = 1;
  }
  std::vector<PodId> matching;
  for (const PodId pod : pods.ids()) {
    if (pods[pod].state != PodState::kUnborn && is_replaced[pod] == 0 && GlobMatches(glob, roster.Name(pod)))
      matching.push_back(pod);
  }
  return matching;
}

std::optional<Violation> CheckPodStates(const PodOutcome& stated, const Recording& recording) {
  std::vector<PodId> in_state;
  std::vector<PodId> others;
  for (const PodId pod : FinalPodsMatching(stated.pods, recording))
    (recording.snapshot.cluster.pods[pod].state == stated.state ? in_state : others).push_back(pod);
  const std::size_t total = in_state.size() + others.size();
  const std::size_t wanted = stated.count.value_or(total);
  // A misspelt glob would otherwise make "all" and "none" true.
  if (total > 0 && in_state.size() == wanted) return std::nullopt;

  Violation violation = {.rule = Rule::kOutcomeDiffers,
                         .pods = in_state.size() < wanted ? others : in_state,
                         .began = recording.snapshot.at};
  violation.message =
      fmt::format("{} of '{}' should be {}, and {}", stated.count ? std::to_string(wanted) : "all", stated.pods,
                  kPodStates[stated.state],
                  total == 0 ? "no pod matches that" : fmt::format("that holds for {} of {}", in_state.size(), total));
  constexpr std::size_t kMostListed = 6;
  for (const PodId pod : violation.pods) {
    if (violation.details.size() == kMostListed) break;
    violation.details.push_back(fmt::format("{} is {}", recording.history.roster.Name(pod),
                                            kPodStates[recording.snapshot.cluster.pods[pod].state]));
  }
  return violation;
}

}  // namespace

Violations CheckStatedOutcome(const Scenario& scenario, const Recording& recording, std::size_t evictions) {
  Violations found;
  for (const PodOutcome& stated : scenario.outcome.pods) {
    if (std::optional<Violation> violation = CheckPodStates(stated, recording)) found.push_back(std::move(*violation));
  }
  if (const std::optional<std::size_t> wanted = scenario.outcome.evictions; wanted && *wanted != evictions) {
    found.push_back(
        {.rule = Rule::kOutcomeDiffers,
         .message = fmt::format("the run should have {}, and has {}", Plural(*wanted, "eviction"), evictions),
         .began = recording.snapshot.at});
  }
  return found;
}

}  // namespace ykchaos
