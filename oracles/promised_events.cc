// P2, at rest: users have been told, by a Kubernetes event, why a pod waits or has failed, and what became of a node.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "oracles/checks.h"
#include "oracles/fit.h"
#include "oracles/waiting.h"

namespace ykchaos {
namespace {

// The core keeps 1,000 events for each of its pushes to the shim, and drops the rest. A pod makes up to ten. Settings
// can turn events off, shrink that store, or make the client too slow to have sent them all.
bool EventsMayBeDropped(const History& history) {
  constexpr std::size_t kMostObjects = 100;
  const auto touches_events = [](const auto& setting) {
    return setting.first.starts_with("event.") || setting.first.starts_with("kubernetes.");
  };
  return history.roster.pods().size() + history.roster.nodes().size() > kMostObjects ||
         std::ranges::any_of(history.configs,
                             [&](const auto& config) { return std::ranges::any_of(config->settings, touches_events); });
}

class EventAuditor {
 public:
  EventAuditor(const Rest& rest, const std::vector<PostedEvent>& posted, Violations& found)
      : rest_(rest), roster_(rest.roster()), posted_(posted), found_(found) {}

  void CheckWaitingPods() {
    for (const PodId pod : roster_.pods().ids()) {
      if (!rest_.books.core_pods[pod].pending || LastPosted(Posted::kWhyItWaits, pod, {}) != kLongAgo) continue;
      const std::string obstacle = ObstacleToTell(pod);
      if (!obstacle.empty()) Report(pod, fmt::format("waits because {}", obstacle));
    }
  }

  // A scheduler that is stopped loses the events that it has yet to send, so only its last life is judged.
  void CheckFailuresAndFallbacks() {
    // The shim may have stopped reserving for these before the core's timeout, and then has no fallback to tell of.
    IdVector<AppId, char> may_have_started;
    for (const Event& event : rest_.replay.history().events) {
      if (event.at < rest_.replay.scheduler_started()) continue;
      const AppId app = event.pod ? roster_.AppOf(event.pod) : event.app;
      if (!app) continue;
      const bool asks = event.kind == EventKind::kAskAdded || event.kind == EventKind::kBooked;
      if ((asks && !roster_.Spec(event.pod).placeholder) || event.kind == EventKind::kMarked ||
          (event.kind == EventKind::kCallFailed && event.As<Call>() == Call::kCreate))
        may_have_started.Ensure(app) = 1;
      if (event.kind == EventKind::kPodFailed) CheckFailure(event);
      if (event.kind == EventKind::kAppEntered && event.As<AppState>() == AppState::kResuming &&
          std::exchange(may_have_started.Ensure(app), 1) == 0)
        CheckFallback(event);
    }
  }

  void CheckNodes() {
    for (const NodeId node : roster_.nodes().ids()) {
      const Time accepted = LastPosted(Posted::kNodeAccepted, {}, node);
      const bool exists = rest_.cluster.nodes[node].exists;
      const bool is_told = exists ? accepted != kLongAgo
                                  : accepted < rest_.replay.scheduler_started() ||
                                        LastPosted(Posted::kNodeDeleted, {}, node) != kLongAgo;
      if (is_told) continue;
      found_.push_back({.rule = Rule::kEventNotSent,
                        .message = fmt::format("{} was {} the scheduler, and no Kubernetes event on it says so",
                                               roster_.Name(node), exists ? "added to" : "removed from"),
                        .nodes = {node}});
    }
  }

 private:
  Time LastPosted(Posted kind, PodId pod, NodeId node) const {
    const auto last = std::find_if(posted_.rbegin(), posted_.rend(), [&](const PostedEvent& event) {
      return event.kind == kind && event.pod == pod && event.node == node;
    });
    return last == posted_.rend() ? kLongAgo : last->at;
  }

  void Report(PodId pod, const std::string& fact) {
    found_.push_back({Rule::kEventNotSent,
                      fmt::format("{} {}, and no Kubernetes event on it says so", roster_.Name(pod), fact),
                      {pod}});
  }

  // Empty if the core need not have tried the ask, or if no event is promised for what stops it.
  std::string ObstacleToTell(PodId pod) const {
    const PromisedQueue* leaf = rest_.replay.LeafOf(pod);
    if (!rest_.cluster.pods[pod].Waits() || leaf == nullptr || leaf->settings.backoff_threshold > 0 ||
        rest_.books.core_pods[pod].triggered || WaitsForItsGang(rest_, pod) ||
        MayBeHeldByApplicationLimit(rest_, pod) || std::ranges::none_of(rest_.cluster.nodes, &ClusterNode::exists))
      return "";
    if (std::string limit = BrokenUserLimit(rest_.replay, pod); !limit.empty()) return limit;
    const Usage usage = Usage::AsItIs(rest_.replay);
    if (const PromisedQueue* full = usage.FullQueue(pod)) return "it does not fit the max of " + full->path;
    if (roster_.Spec(pod).daemon) return "";
    for (const NodeId node : roster_.nodes().ids()) {
      const ClusterNode& truth = rest_.cluster.nodes[node];
      if (truth.exists && !truth.cordoned && rest_.books.core_nodes[node].reservations.empty() &&
          usage.NodeHasRoom(pod, node) && (!IsOpenTo(rest_, pod, node) || usage.BarrierOn(pod, node)))
        return fmt::format("a predicate keeps it off {}, which has room", roster_.Name(node));
    }
    return "";
  }

  void CheckFailure(const Event& failure) {
    const auto reason = failure.As<FailReason>();
    if ((reason == FailReason::kApplicationRejected || reason == FailReason::kGangTimeout) &&
        LastPosted(Posted::kApplicationFailed, failure.pod, {}) == kLongAgo)
      Report(failure.pod, fmt::format("was failed with {}", kFailReasons[reason]));
  }

  void CheckFallback(const Event& resuming) {
    const std::vector<PodId>& pods = rest_.replay[resuming.app].pods;
    const auto originator = std::ranges::find_if(pods, [&](PodId pod) { return rest_.replay[pod].originator; });
    if (originator != pods.end() && rest_.replay[*originator].ended > resuming.at + 1s &&
        LastPosted(Posted::kGangFellBack, *originator, {}) == kLongAgo)
      Report(*originator, "began a Soft gang that has fallen back to plain pods");
  }

  const Rest& rest_;
  const Roster& roster_;
  const std::vector<PostedEvent>& posted_;
  Violations& found_;
};

}  // namespace

void CheckPromisedEvents(const Rest& rest, Violations& found) {
  const History& history = rest.replay.history();
  if (!history.posted || EventsMayBeDropped(history)) return;
  EventAuditor auditor(rest, *history.posted, found);
  auditor.CheckWaitingPods();
  auditor.CheckFailuresAndFallbacks();
  auditor.CheckNodes();
}

}  // namespace ykchaos
