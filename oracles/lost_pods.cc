// P2: every pod runs, has ended for a stated reason, or waits with a live ask.
#include <fmt/core.h>

#include "oracles/checks.h"
#include "oracles/waiting.h"

namespace ykchaos {
namespace {

// The gang rules, and not pod-lost, judge a placeholder that was never placed and a pod whose gang has placeholders.
bool IsLeftToGangRules(const Rest& rest, PodId pod) {
  // A restart forgets a placement that was never bound.
  const Time chosen = rest.replay[pod].chosen;
  if (chosen != kNever && chosen >= rest.replay.scheduler_started()) return false;
  return rest.roster().Spec(pod).placeholder || !PlaceholdersOf(rest, rest.roster().AppOf(pod)).empty();
}

Violation DescribeLost(const Rest& rest, PodId pod) {
  const Roster& roster = rest.roster();
  const std::optional<TaskState>& task = rest.books.shim_pods[pod].task;
  Violation violation = {
      Rule::kPodLost,
      fmt::format("{} is Pending, but the core has no ask for it, so it will never be scheduled", roster.Name(pod)),
      {pod}};
  if (task) violation.details.push_back(fmt::format("task: {}", kTaskStates[*task]));
  std::vector<PodId> victims;
  for (const PodId other : roster.pods().ids()) {
    if (rest.replay[other].marked_for == pod && !rest.cluster.pods[other].IsLive()) victims.push_back(other);
  }
  if (!victims.empty()) violation.details.push_back("evicted in vain to make room for it: " + roster.Names(victims));
  violation.pods.insert(violation.pods.end(), victims.begin(), victims.end());
  return violation;
}

void CheckShimKnowsWhereItIs(const Rest& rest, PodId pod, Violations& found) {
  const Roster& roster = rest.roster();
  const ShimPod& shim = rest.books.shim_pods[pod];
  const NodeId bound = rest.cluster.pods[pod].node;
  if (!bound && shim.named_node) {
    found.push_back({Rule::kNodeWithoutBind,
                     fmt::format("{} was never bound, but the shim has it on {}, where it blocks {} for other pods",
                                 roster.Name(pod), roster.Name(shim.named_node), rest.Describe(roster.Request(pod))),
                     {pod},
                     {shim.named_node}});
  }
  if (!bound && shim.assumed) {
    found.push_back({Rule::kUnboundPodAssumed, roster.Name(pod) + " is not bound, but is still assumed", {pod}});
  }
  if (bound && shim.named_node && shim.named_node != bound) {
    found.push_back({Rule::kBoundElsewhere,
                     fmt::format("{} is bound to {}, but the shim has it on {}", roster.Name(pod), roster.Name(bound),
                                 roster.Name(shim.named_node)),
                     {pod},
                     {bound, shim.named_node}});
  }
}

}  // namespace

void CheckPodEnd(const Moment& moment, Violations& found) {
  const Event& event = moment.event();
  const Roster& roster = moment.before.roster();
  const PodTrace& trace = moment.before[event.pod];
  if (roster.Spec(event.pod).placeholder || !moment.before.cluster().pods[event.pod].IsLive()) return;
  const bool failed = event.kind == EventKind::kPodFailed;
  const FailReason reason = failed ? event.As<FailReason>() : FailReason::kUnknown;
  // A pod that was created on its node runs without the scheduler's consent.
  if ((reason == FailReason::kApplicationRejected || reason == FailReason::kGangTimeout) &&
      moment.before.cluster().pods[event.pod].state == PodState::kRunning &&
      !roster.Spec(event.pod).IsCreatedOnNode()) {
    found.push_back({.rule = Rule::kRunningPodFailed,
                     .message = fmt::format("{} was running, and the scheduler fails it with {}",
                                            roster.Name(event.pod), kFailReasons[reason]),
                     .pods = {event.pod},
                     .began = event.at});
  }
  if (failed ? reason != FailReason::kUnknown : trace.ever_marked || trace.delete_requested) return;
  found.push_back({.rule = Rule::kPodEndedWithoutCause,
                   .message = roster.Name(event.pod) + (failed ? " failed with no known reason"
                                                               : " was deleted by the scheduler, and was no victim"),
                   .pods = {event.pod},
                   .began = event.at});
}

void CheckNoPodIsLost(const Rest& rest, Violations& found) {
  for (const PodId pod : rest.roster().pods().ids()) {
    const ClusterPod& truth = rest.cluster.pods[pod];
    if (!truth.IsLive()) continue;
    CheckShimKnowsWhereItIs(rest, pod, found);
    const CorePod& core = rest.books.core_pods[pod];
    // A waiting pod for which the core has an allocation is reported as phantom-allocation instead.
    if (truth.Waits() && !core.pending && !core.allocated_on && !rest.roster().Spec(pod).foreign &&
        !IsLeftToGangRules(rest, pod)) {
      found.push_back(DescribeLost(rest, pod));
    }
  }
}

}  // namespace ykchaos
