// Names for the rare branches of core and shim, so that a search can steer towards them and say what it never reached.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

#include "core/model/queue_config.h"

namespace ykchaos {

enum class Probe : std::uint8_t {
  kReservedAskPlaced,
  kReservedAskMoved,
  kStaleReservation,
  kDaemonTakesReservation,
  kOversizedDaemon,
  kBackoff,
  kAttemptsUsedUp,
  kHeldByApplicationLimit,
  kHeldByUserLimit,
  kPreemptsForRoom,
  kPreemptsForHeadroom,
  kGateNeedsVictims,
  kNoNodeForPreemption,
  kVictimsFallShort,
  kSeveralVictims,
  kVictimOnOtherNode,
  kOptedOutVictim,
  kPlaceholderVictim,
  kPlaceholderPreempts,
  kReservationDisplaced,
  kSecondBatchOfNodes,
  kPreemptionFence,
  kPriorityFence,
  kDisabledLeaf,
  kRequiredNodePreempts,
  kRequiredNodeFallsShort,
  kQuotaPreempts,
  kQuotaSplit,
  kQuotaRetimed,
  kQuotaTargetEmpty,
  kSwapStarted,
  kSwapOnOtherNode,
  kSwapInterrupted,
  kPlaceholderTooSmall,
  kGangTimedOut,
  kPlainAskBesideGang,
  kUnusedPlaceholders,
  kPlaceholderWithdrawn,
  kLatePlaceholderPlaced,
  kApplicationRejected,
  kApplicationRevived,
  kDynamicQueue,
  kRecoveryQueueUsed,
  kQueueRemovedInUse,
  kQueueRetyped,
  kNodeRemovedWithPods,
  kNodeRemovedWhileReserved,
  kForeignPodEnds,
  kForeignPodRelisted,
  kAskRejected,
  kAskResized,
  kAskerDeleted,
  kBindFailed,
  kDeleteFailed,
  kCreateFailed,
  kCallRepeated,
  kDeleteMeetsNamesake,
  kAllocationOfEndedPod,
  kReleaseDeferred,
  kReleaseEndsReserving,
  kOrphanAdopted,
  kForeignOrphanEnds,
  kAssumedPodOrphaned,
  kApplicationDroppedWithPods,
  kWaitingPodsFailed,
  kWatchRelisted,
  kDeletionHidden,
  kGangRecovered,
};

struct ProbeInfo {
  Probe id;
  std::string_view name;
  std::string_view summary;
};

inline constexpr auto kProbeTable = std::to_array<ProbeInfo>({
    {Probe::kReservedAskPlaced, "reserved-ask-placed", "an ask is placed on the node that it reserved"},
    {Probe::kReservedAskMoved, "reserved-ask-moved", "an ask with a reservation is placed on another node"},
    {Probe::kStaleReservation, "stale-reservation", "a reservation with no headroom is cancelled after two hours"},
    {Probe::kDaemonTakesReservation, "daemon-takes-reservation", "a DaemonSet pod cancels another ask's reservation"},
    {Probe::kOversizedDaemon, "oversized-daemon", "a DaemonSet pod is larger than its node"},
    {Probe::kBackoff, "backoff", "an application backs off after too many asks found no node"},
    {Probe::kAttemptsUsedUp, "attempts-used-up", "a leaf uses up its preemption attempts for one cycle"},
    {Probe::kHeldByApplicationLimit, "held-by-application-limit", "maxapplications holds an application back"},
    {Probe::kHeldByUserLimit, "held-by-user-limit", "a user or group limit holds an ask back"},
    {Probe::kPreemptsForRoom, "preempts-for-room", "an ask preempts for room on a node"},
    {Probe::kPreemptsForHeadroom, "preempts-for-headroom", "an ask preempts for headroom in its queues"},
    {Probe::kGateNeedsVictims, "gate-needs-victims", "an ask is within its guarantee only once victims are gone"},
    {Probe::kNoNodeForPreemption, "no-node-for-preemption", "an attempt finds no node"},
    {Probe::kVictimsFallShort, "victims-fall-short", "an attempt finds victims that fall short"},
    {Probe::kSeveralVictims, "several-victims", "one ask marks more than one victim"},
    {Probe::kVictimOnOtherNode, "victim-on-other-node", "a victim is on another node than the ask goes to"},
    {Probe::kOptedOutVictim, "opted-out-victim", "a pod that opted out is marked"},
    {Probe::kPlaceholderVictim, "placeholder-victim", "a placeholder is marked"},
    {Probe::kPlaceholderPreempts, "placeholder-preempts", "a placeholder marks victims"},
    {Probe::kReservationDisplaced, "reservation-displaced", "a preempting ask takes over another's reservation"},
    {Probe::kSecondBatchOfNodes, "second-batch-of-nodes", "an attempt offers the shim more than ten nodes"},
    {Probe::kPreemptionFence, "preemption-fence", "a preemption fence bounds the search for victims"},
    {Probe::kPriorityFence, "priority-fence", "the search for victims meets a priority fence"},
    {Probe::kDisabledLeaf, "disabled-leaf", "the search for victims passes over a leaf with preemption disabled"},
    {Probe::kRequiredNodePreempts, "required-node-preempts", "a DaemonSet pod marks victims"},
    {Probe::kRequiredNodeFallsShort, "required-node-falls-short", "a DaemonSet pod finds too few victims"},
    {Probe::kQuotaPreempts, "quota-preempts", "quota preemption marks victims"},
    {Probe::kQuotaSplit, "quota-split", "quota preemption splits its target among child queues"},
    {Probe::kQuotaRetimed, "quota-retimed", "a reload comes while quota preemption is due"},
    {Probe::kQuotaTargetEmpty, "quota-target-empty", "quota preemption finds its victims marked already"},
    {Probe::kSwapStarted, "swap-started", "a member is paired with a placeholder"},
    {Probe::kSwapOnOtherNode, "swap-on-other-node", "a member goes to another node than its placeholder"},
    {Probe::kSwapInterrupted, "swap-interrupted", "one side of a placeholder swap goes another way"},
    {Probe::kPlaceholderTooSmall, "placeholder-too-small", "a member is larger than its placeholder"},
    {Probe::kGangTimedOut, "gang-timed-out", "a gang times out before it is whole"},
    {Probe::kPlainAskBesideGang, "plain-ask-beside-gang",
     "an ask of no task group reaches a gang that has not started"},
    {Probe::kUnusedPlaceholders, "unused-placeholders", "placeholders that no member took are released"},
    {Probe::kPlaceholderWithdrawn, "placeholder-withdrawn", "a placeholder is deleted before it is placed"},
    {Probe::kLatePlaceholderPlaced, "late-placeholder-placed", "a placeholder is placed once its application runs"},
    {Probe::kApplicationRejected, "application-rejected", "no queue takes an application"},
    {Probe::kApplicationRevived, "application-revived", "an application that was completing gets a new ask"},
    {Probe::kDynamicQueue, "dynamic-queue", "a placement rule creates a queue"},
    {Probe::kRecoveryQueueUsed, "recovery-queue-used", "a running pod goes to the recovery queue"},
    {Probe::kQueueRemovedInUse, "queue-removed-in-use", "a reload leaves out a queue that has applications"},
    {Probe::kQueueRetyped, "queue-retyped", "a reload makes a leaf a parent, or the reverse"},
    {Probe::kNodeRemovedWithPods, "node-removed-with-pods", "a Node is deleted while it has allocations"},
    {Probe::kNodeRemovedWhileReserved, "node-removed-while-reserved", "a Node is deleted while it is reserved"},
    {Probe::kForeignPodEnds, "foreign-pod-ends", "a foreign pod gives its room back"},
    {Probe::kForeignPodRelisted, "foreign-pod-relisted", "a foreign pod is reported again after its node flapped"},
    {Probe::kAskRejected, "ask-rejected", "the core rejects an ask"},
    {Probe::kAskResized, "ask-resized", "a pod that the core knows is resized in place"},
    {Probe::kAskerDeleted, "asker-deleted", "an ask is deleted after it marked victims"},
    {Probe::kBindFailed, "bind-failed", "a bind fails"},
    {Probe::kDeleteFailed, "delete-failed", "a delete fails"},
    {Probe::kCreateFailed, "create-failed", "the create of a placeholder fails"},
    {Probe::kCallRepeated, "call-repeated", "the Kubernetes client repeats a call after Retry-After"},
    {Probe::kDeleteMeetsNamesake, "delete-meets-namesake", "a delete arrives when a newer pod has the name"},
    {Probe::kAllocationOfEndedPod, "allocation-of-ended-pod", "the core places a pod that has just ended"},
    {Probe::kReleaseDeferred, "release-deferred", "a pod ends before its application is accepted"},
    {Probe::kReleaseEndsReserving, "release-ends-reserving", "a gang loses a placeholder while it reserves"},
    {Probe::kOrphanAdopted, "orphan-adopted", "a pod is adopted when its Node appears"},
    {Probe::kForeignOrphanEnds, "foreign-orphan-ends", "a foreign pod ends while its Node is missing"},
    {Probe::kAssumedPodOrphaned, "assumed-pod-orphaned", "a Node is deleted while a bind to it is under way"},
    {Probe::kApplicationDroppedWithPods, "application-dropped-with-pods",
     "the shim drops an application that still has pods"},
    {Probe::kWaitingPodsFailed, "waiting-pods-failed", "the shim fails the waiting pods of a failed application"},
    {Probe::kWatchRelisted, "watch-relisted", "a dropped watch lists afresh"},
    {Probe::kDeletionHidden, "deletion-hidden", "a fresh list hides that a pod was replaced"},
    {Probe::kGangRecovered, "gang-recovered", "a gang has running pods when the shim first sees it"},
});
static_assert(RowsAreInOrder(kProbeTable));

inline constexpr auto kProbes = NameRows<Probe>("probe", kProbeTable);

class ProbeSet {
 public:
  void Add(Probe probe) { bits_[static_cast<std::size_t>(probe)] = true; }
  bool Has(Probe probe) const { return bits_[static_cast<std::size_t>(probe)]; }

 private:
  std::bitset<kProbeTable.size()> bits_;
};

}  // namespace ykchaos
