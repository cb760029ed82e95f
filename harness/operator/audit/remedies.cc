#include "harness/operator/audit/remedies.h"

#include <utility>

#include <fmt/core.h>

#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

constexpr const char* kRestart =
    "restart the scheduler, which then reads the cluster afresh: kubectl -n yunikorn rollout restart "
    "deployment/yunikorn-scheduler";

std::string DeleteCommand(const PodFacts& pod) {
  return fmt::format("kubectl -n {} delete pod {}", ShellWord(std::string(pod.Namespace())),
                     ShellWord(std::string(pod.Name())));
}

Advice Of(Fix bug, std::string remedy) { return {std::string(kFixes[bug]), std::move(remedy)}; }

Advice OnStuckAsker(const Violation& violation, const ClusterFacts& facts) {
  if (violation.pods.size() > 1)
    return Of(Fix::kRetryDelete, "delete its victim: " + DeleteCommand(facts.pods[violation.pods[1].value]));
  if (violation.message.find("is short of") == std::string::npos) return Of(Fix::kPreemptAgain, kRestart);
  return Of(Fix::kKeepEnoughVictims,
            "it never preempts again, so delete pods on its reserved node until it fits; or delete the pod itself, "
            "which frees the node: " +
                DeleteCommand(facts.pods[violation.pods[0].value]));
}

Advice OnStaleEntry(const PodFacts& pod) {
  if (pod.IsLive() && pod.node.empty())
    return Of(
        pod.is_allocated ? Fix::kForgetNodeOfFailedBind : Fix::kRetryBind,
        fmt::format("delete the pod, for its controller to create again: {}; or {}", DeleteCommand(pod), kRestart));
  if (pod.state == PodState::kDeleted) return Of(Fix::kHandleReplacedPod, kRestart);
  if (!pod.IsLive() && !pod.IsOurs())
    return Of(Fix::kDropFinishedOrphan, "delete the finished pod: " + DeleteCommand(pod));
  return {"", kRestart};
}

}  // namespace

Advice AdviceOn(const Violation& violation, const ClusterFacts& facts) {
  if (violation.pods.empty()) return {"", kRestart};
  const PodFacts& first = facts.pods[violation.pods.front().value];
  switch (violation.rule) {
    case Rule::kVictimNotDeleted:
    case Rule::kPreemptingNotZero:
      return Of(Fix::kRetryDelete, "delete the victim: " + DeleteCommand(first));
    case Rule::kPreemptorStuck:
      return OnStuckAsker(violation, facts);
    case Rule::kPodLost: {
      if (first.IsOfFailedApplication())
        return Of(Fix::kFailLatePods,
                  "correct what made its application fail, and then delete the pod and submit it again: " +
                      DeleteCommand(first));
      Advice advice = OnStaleEntry(first);
      // A failed bind leaves its node on the cached pod.
      if (first.cached == nullptr || first.cached->node.empty()) advice.known_bug.clear();
      return advice;
    }
    case Rule::kNodeWithoutBind:
    case Rule::kUnboundPodAssumed:
    case Rule::kPhantomAllocation:
    case Rule::kShimCacheStale:
      return OnStaleEntry(first);
    case Rule::kAllocationMissing:
      return Of(Fix::kKeepPodsOfRemovedNode, kRestart);
    case Rule::kMemberWaitsBesidePlaceholder:
      return Of(Fix::kRetryDelete, "delete the placeholder: " + DeleteCommand(facts.pods[violation.pods.back().value]));
    case Rule::kGangOverdue:
    case Rule::kPlaceholderLeftOver:
      return Of(Fix::kDeleteLatePlaceholders, "delete the placeholders, such as: " + DeleteCommand(first));
    case Rule::kReservationBlocksNode:
      return Of(Fix::kDropHopelessReservations, "make the pod that has reserved the node smaller, or delete it: " +
                                                    DeleteCommand(facts.pods[violation.pods[1].value]));
    case Rule::kAskStarved:
      return {
          "",
          "delete the pods of the witness, as the scheduler might have; ykchaos import can find out why it does not"};
    default:
      return {"", kRestart};
  }
}

}  // namespace ykchaos
