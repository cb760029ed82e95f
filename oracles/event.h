// One change in a run. Oracles cannot tell whether a simulated or a live run made it.
#pragma once

#include <cstdint>

#include "core/base/enum_names.h"
#include "core/base/id.h"
#include "core/base/time.h"

namespace ykchaos {

// Each comment names the fields that the kind sets.
enum class EventKind : std::uint8_t {
  // The cluster.
  kPodCreated,        // pod
  kPodBound,          // pod, node
  kPodStarted,        // pod, node
  kPodUpdated,        // pod
  kPodUnschedulable,  // pod
  kPodTerminating,    // pod
  kPodSucceeded,      // pod
  kPodFailed,         // pod, detail: FailReason
  kPodDeleted,        // pod
  kDeleteRequested,   // pod. By anyone but the scheduler.
  kNodeAdded,         // node
  kNodeRemoved,       // node
  kNodeCordoned,      // node
  kNodeUncordoned,    // node
  kConfigWritten,     // other: an index into History::configs

  // Between the cluster and the scheduler.
  kCallStarted,    // pod, node, detail: Call
  kCallSucceeded,  // pod, node, detail: Call
  kCallFailed,     // pod, node, detail: Call, other: the HTTP status
  kFaultFired,     // pod or node, other: an index into History::notes
  kPodDelivered,   // pod. The shim was sent it for the first time.
  kOutageBegan,
  kOutageEnded,
  kSchedulerStopped,
  kSchedulerStarted,
  kSchedulerBroke,  // detail: Breakdown, other: an index into History::notes

  // The core.
  kConfigApplied,
  kAppPlaced,         // app, other: QueueId, detail: 1 if a rule has just made the queue
  kAppEntered,        // app, detail: AppState
  kOriginatorChosen,  // pod
  kAskAdded,          // pod
  kAskRemoved,        // pod
  kBooked,            // pod, node, detail: 1 if it arrived with its node
  kUnbooked,          // pod, node
  kReserved,          // pod, node
  kUnreserved,        // pod, node
  kMarked,            // pod, node, other: the asker's PodId, detail: PreemptionKind
  kTriggered,         // pod, node
  kTriggerWithdrawn,  // pod
  kAttemptFailed,     // pod, detail: AttemptFailure

  // Objects that change in place.
  kNodeEdited,       // node, other: the Revision
  kNodeDelivered,    // node, detail: 1 if the shim was sent the node as it is now, and 0 if as it was earlier
  kPodResized,       // pod, other: the Revision
  kResizeDelivered,  // pod. The shim was sent it with the size that it has now.
  kFinalizerAdded,   // pod
};
inline constexpr auto kEventKinds = NameEnum<EventKind>(
    "event", "pod-created", "pod-bound", "pod-started", "pod-updated", "pod-unschedulable", "pod-terminating",
    "pod-succeeded", "pod-failed", "pod-deleted", "delete-requested", "node-added", "node-removed", "node-cordoned",
    "node-uncordoned", "config-written", "call-started", "call-succeeded", "call-failed", "fault-fired",
    "pod-delivered", "outage-began", "outage-ended", "scheduler-stopped", "scheduler-started", "scheduler-broke",
    "config-applied", "app-placed", "app-entered", "originator-chosen", "ask-added", "ask-removed", "booked",
    "unbooked", "reserved", "unreserved", "marked", "triggered", "trigger-withdrawn", "attempt-failed", "node-edited",
    "node-delivered", "pod-resized", "resize-delivered", "finalizer-added");
static_assert(kEventKinds[EventKind::kFinalizerAdded] == "finalizer-added");

enum class Call : std::uint8_t { kBind, kDelete, kCreate, kUpdateStatus };
inline constexpr auto kCalls = NameEnum<Call>("call", "bind", "delete", "create", "status update");

enum class FailReason : std::uint8_t {
  kUnknown,
  kOutOfRoom,
  kApplicationRejected,
  kGangTimeout,
  kContainerError,
  kHostPortTaken
};
inline constexpr auto kFailReasons =
    NameEnum<FailReason>("reason", "no reason given", "its kubelet has no room for it", "ApplicationRejected",
                         "ResourceReservationTimeout", "Error", "NodePorts");

enum class Breakdown : std::uint8_t { kCrash, kHang, kDataRace };

struct Event {
  template <typename Enum>
  Enum As() const {
    return static_cast<Enum>(detail);
  }
  PodId asker() const { return PodId(other); }
  QueueId queue() const { return QueueId(other); }

  EventKind kind;
  std::uint8_t detail = 0;
  PodId pod;
  NodeId node;
  AppId app;
  std::uint32_t other = 0;
  Time at{};
};

template <typename Enum>
constexpr std::uint8_t Detail(Enum value) {
  return static_cast<std::uint8_t>(value);
}

}  // namespace ykchaos
