#include "oracles/history.h"

#include <fmt/core.h>

#include "core/base/draws.h"
#include "core/model/preemption.h"

namespace ykchaos {
namespace {

std::string DescribeNode(const NodeSpec& node, const ResourceTypes& types) {
  std::string text = types.Describe(node.capacity);
  for (const auto& [key, value] : node.labels) text += fmt::format(", the label {}={}", key, value);
  for (const Taint& taint : node.taints) text += ", the taint " + taint.Text();
  return text;
}

std::string DescribeDecision(const Roster& roster, const Event& event, const std::string& pod,
                             const std::string& node) {
  switch (event.kind) {
    case EventKind::kAppPlaced:
      return fmt::format("the core puts application {} in {}", roster.Name(event.app), roster.Name(event.queue()));
    case EventKind::kAppEntered:
      if (event.As<AppState>() == AppState::kResuming) {
        return fmt::format("application {} is Resuming: its gang has timed out, and it falls back to plain pods",
                           roster.Name(event.app));
      }
      return fmt::format("application {} is {}", roster.Name(event.app), kAppStates[event.As<AppState>()]);
    case EventKind::kOriginatorChosen:
      return pod + " is its application's originator";
    case EventKind::kAskAdded:
      return "the core gets an ask for " + pod;
    case EventKind::kAskRemoved:
      return fmt::format("the ask for {} is no longer pending", pod);
    case EventKind::kBooked:
      return fmt::format("the core {} {} on {}", event.detail != 0 ? "books" : "places", pod, node);
    case EventKind::kUnbooked:
      return fmt::format("the core takes {} off {}", pod, node);
    case EventKind::kReserved:
      return fmt::format("{} reserves {}", pod, node);
    case EventKind::kUnreserved:
      return fmt::format("{} gives up its reservation of {}", pod, node);
    case EventKind::kMarked:
      return fmt::format("the core marks {} on {} as a victim for {}", pod, node,
                         event.asker() ? roster.Name(event.asker()) : "a lowered quota");
    case EventKind::kTriggered:
      return fmt::format("{} has triggered preemption, to run on {}", pod, node);
    case EventKind::kTriggerWithdrawn:
      return pod + " may preempt again";
    case EventKind::kAttemptFailed:
      return fmt::format("{} fails to preempt: {}", pod, kAttemptFailures[event.As<AttemptFailure>()]);
    default:
      return "";
  }
}

}  // namespace

std::uint64_t History::Digest() const {
  std::uint64_t digest = 0;
  for (const Event& event : events) {
    const std::uint64_t what = std::uint64_t{event.other} << 16 | std::uint64_t{event.detail} << 8 | Detail(event.kind);
    const std::uint64_t pod = event.pod ? roster.pods()[event.pod].key : event.app.value;
    const std::uint64_t node = event.node ? roster.nodes()[event.node].key : 0;
    digest = Combine(Combine(digest ^ pod, what) ^ node, event.at.count());
  }
  return digest;
}

std::string History::Describe(const Event& event) const {
  const std::string pod = event.pod ? roster.Name(event.pod) : "";
  const std::string node = event.node ? roster.Name(event.node) : "";
  const auto call = [&] { return fmt::format("the shim's {} of {}", kCalls[event.As<Call>()], pod); };
  switch (event.kind) {
    case EventKind::kPodCreated:
      return fmt::format("{} is created{}", pod, roster.pods()[event.pod].predecessor ? " again" : "");
    case EventKind::kPodBound:
      return fmt::format("{} is bound to {}", pod, node);
    case EventKind::kPodStarted:
      return fmt::format("{} starts on {}", pod, node);
    case EventKind::kPodUpdated:
      return pod + " is updated";
    case EventKind::kPodUnschedulable:
      return pod + " is reported Unschedulable";
    case EventKind::kPodTerminating:
      return pod + " begins to terminate";
    case EventKind::kPodSucceeded:
      return pod + " succeeds";
    case EventKind::kPodFailed:
      return fmt::format("{} fails: {}", pod, kFailReasons[event.As<FailReason>()]);
    case EventKind::kPodDeleted:
      return pod + " is gone";
    case EventKind::kDeleteRequested:
      return fmt::format("the scenario deletes {}", pod);
    case EventKind::kNodeAdded:
      return fmt::format("the Node {} is created", node);
    case EventKind::kNodeRemoved:
      return fmt::format("the Node {} is deleted", node);
    case EventKind::kNodeCordoned:
      return node + " is cordoned";
    case EventKind::kNodeUncordoned:
      return node + " is uncordoned";
    case EventKind::kNodeEdited:
      return fmt::format("{} is edited, and has {}", node,
                         DescribeNode(roster.Spec(event.node, event.other), roster.types()));
    case EventKind::kNodeDelivered:
      return fmt::format("the shim is told of {}{}", node, event.detail != 0 ? "" : " as it was earlier");
    case EventKind::kPodResized:
      return fmt::format("{} is resized to {}", pod, roster.types().Describe(roster.Request(event.pod, event.other)));
    case EventKind::kResizeDelivered:
      return "the shim is told of the new size of " + pod;
    case EventKind::kFinalizerAdded:
      return pod + " gets a finalizer";
    case EventKind::kConfigWritten:
      return "a queue config is written";
    case EventKind::kCallStarted:
      return call() + " starts";
    case EventKind::kCallSucceeded:
      return call() + " succeeds";
    case EventKind::kCallFailed:
      return fmt::format("{} fails with status {}", call(), event.other);
    case EventKind::kFaultFired:
      return fmt::format("FAULT {} strikes {}", notes[event.other], event.pod ? pod : node);
    case EventKind::kPodDelivered:
      return "the shim is told of " + pod;
    case EventKind::kOutageBegan:
      return "the scheduler loses the API server";
    case EventKind::kOutageEnded:
      return "the scheduler reaches the API server again";
    case EventKind::kSchedulerStopped:
      return "the scheduler is stopped";
    case EventKind::kSchedulerStarted:
      return "the scheduler starts";
    case EventKind::kSchedulerBroke:
      return "the scheduler breaks down";
    case EventKind::kConfigApplied:
      return "the core applies the queue config";
    case EventKind::kAppPlaced:
    case EventKind::kAppEntered:
    case EventKind::kOriginatorChosen:
    case EventKind::kAskAdded:
    case EventKind::kAskRemoved:
    case EventKind::kBooked:
    case EventKind::kUnbooked:
    case EventKind::kReserved:
    case EventKind::kUnreserved:
    case EventKind::kMarked:
    case EventKind::kTriggered:
    case EventKind::kTriggerWithdrawn:
    case EventKind::kAttemptFailed:
      return DescribeDecision(roster, event, pod, node);
  }
  return "";
}

}  // namespace ykchaos
