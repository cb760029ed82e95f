// Bugs that planted_test puts into the model, one at a time, to show that the search and the oracles catch them. Only
// that test's copy of core and shim defines YKCHAOS_PLANTED_BUGS. Elsewhere the compiler removes them.
#pragma once

#include <cstdint>
#include <optional>

#include "core/base/enum_names.h"

namespace ykchaos {

enum class Bug : std::uint8_t {
  kRecoveredPodCountedTwice,
  kVictimStaysInQueueTotal,
  kPreemptingNeverFalls,
  kTriggeredAskStaysPending,
  kForeignRoomNotReturned,
  kForeignRoomNotTaken,
  kUnreservedNodeStaysClosed,
  kOnlyFirstVictimReleased,
  kVictimReleaseDropped,
  kSucceededPodNotReleased,
  kShimKeepsSucceededPod,
  kUncordonNotPassedOn,
  kTaintsIgnored,
  kHostPortsIgnored,
  kFenceIgnored,
  kFenceInherited,
  kGuaranteeGateRemoved,
  kVictimPriorityIgnored,
  kEqualPrioritySpared,
  kVictimOffsetNegated,
  kPriorityFenceIgnored,
  kDisabledPolicyIgnored,
  kDaemonsAreVictims,
  kDelayIgnored,
  kNeverPolicyIgnored,
  kMarkedVictimsStillCount,
  kParentMaxIgnored,
  kApplicationPriorityIgnored,
  kQueueOrderIgnoresFence,
  kNewestApplicationFirst,
  kFairLeafSortsByAge,
  kFullestQueueFirst,
  kDefaultNodeWeightsKept,
  kHopelessReservationKept,
  kUserLimitIgnored,
  kGroupLimitIgnored,
  kApplicationSlotLeaks,
  kApplicationLimitIgnored,
  kReloadKeepsGuarantee,
  kReloadKeepsMax,
  kRequiredNodeIgnoresPriority,
  kQuotaTakesOneTooMany,
  kQuotaDelayIgnored,
  kWaitNotExplained,
  kFallbackNotTold,
  kAclIgnored,
  kAdminAclIgnored,
  kGangSizeIgnored,
  kRecoveredGangRejected,
  kPlaceholderNotRefunded,
  kUserApplicationLimitIgnored,
  kReservedNodeStaysOpen,
  kRequiredNodeNeverPreempts,
  kQuotaTimerNeverStarts,
  kQuotaIgnoresGuarantees,
  kOptOutIgnored,
  kPlaceholderTimerNeverStarts,
  kGangStartsOneShort,
  kUnusedPlaceholdersKept,
};

inline constexpr auto kBugs = NameEnum<Bug>(
    "planted bug", "recovered-pod-counted-twice", "victim-stays-in-queue-total", "preempting-never-falls",
    "triggered-ask-stays-pending", "foreign-room-not-returned", "foreign-room-not-taken",
    "unreserved-node-stays-closed", "only-first-victim-released", "victim-release-dropped",
    "succeeded-pod-not-released", "shim-keeps-succeeded-pod", "uncordon-not-passed-on", "taints-ignored",
    "host-ports-ignored", "fence-ignored", "fence-inherited", "guarantee-gate-removed", "victim-priority-ignored",
    "equal-priority-spared", "victim-offset-negated", "priority-fence-ignored", "disabled-policy-ignored",
    "daemons-are-victims", "delay-ignored", "never-policy-ignored", "marked-victims-still-count", "parent-max-ignored",
    "application-priority-ignored", "queue-order-ignores-fence", "newest-application-first", "fair-leaf-sorts-by-age",
    "fullest-queue-first", "default-node-weights-kept", "hopeless-reservation-kept", "user-limit-ignored",
    "group-limit-ignored", "application-slot-leaks", "application-limit-ignored", "reload-keeps-guarantee",
    "reload-keeps-max", "required-node-ignores-priority", "quota-takes-one-too-many", "quota-delay-ignored",
    "wait-not-explained", "fallback-not-told", "acl-ignored", "admin-acl-ignored", "gang-size-ignored",
    "recovered-gang-rejected", "placeholder-not-refunded", "user-application-limit-ignored", "reserved-node-stays-open",
    "required-node-never-preempts", "quota-timer-never-starts", "quota-ignores-guarantees", "opt-out-ignored",
    "placeholder-timer-never-starts", "gang-starts-one-short", "unused-placeholders-kept");
static_assert(kBugs[Bug::kUnusedPlaceholdersKept] == "unused-placeholders-kept");

#ifdef YKCHAOS_PLANTED_BUGS
inline std::optional<Bug> planted_bug;
inline bool Planted(Bug bug) { return planted_bug == bug; }
#else
constexpr bool Planted(Bug /*bug*/) { return false; }
#endif

}  // namespace ykchaos
