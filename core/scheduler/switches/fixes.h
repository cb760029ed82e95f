// The fixes. Each removes one defect of YuniKorn 1.9.0 from the model, and no oracle ever reads one.
#pragma once

#include <array>
#include <bitset>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/enum_names.h"

namespace ykchaos {

enum class Fix : std::uint8_t {
  kRetryBind,
  kKeepEnoughVictims,
  kSkipExpiredPlaceholders,
  kForgetNodeOfFailedBind,
  kForgetNodeOfAssumedPod,
  kKeepPodsOfRemovedNode,
  kSurviveUndoneSwap,
  kDropFinishedOrphan,
  kRetryDelete,
  kSurviveDroppedPartition,
  kQuotaVictimOrder,
  kCountIdleRoom,
  kKeepVictimGuarantee,
  kCompareWholeQueueNames,
  kRequiredNodeCountsFreeRoom,
  kRequiredNodeSkipsUselessVictims,
  kCountWaitingAskers,
  kVictimsMustSuffice,
  kSpareNeedlessVictims,
  kSearchAllVictimSets,
  kProtectedVictimsLast,
  kPreemptAgain,
  kPreemptPastReservations,
  kHoldFreedHeadroom,
  kIgnoreSharedOffset,
  kOuterFenceHidesOffsets,
  kNoVictimsUnderSharedGuarantee,
  kReloadResetsProperties,
  kServeRetypedQueue,
  kRegroupAtReload,
  kSkipOversizedRequiredAsk,
  kDaemonPreemptsWhenFull,
  kSurviveEmptyQuotaTarget,
  kQuotaSkipsUselessVictims,
  kQuotaReachesMax,
  kQuotaKeepsGuarantees,
  kQuotaTimerFollowsConfig,
  kRecoverBeforeScheduling,
  kBookOrphans,
  kAdmitRunningApps,
  kCheckRoomAtSwap,
  kReplaceLostPlaceholder,
  kTimeLatePlaceholders,
  kTimeoutSparesRealAsks,
  kCancelBrokenSwap,
  kUncountWithdrawnPlaceholder,
  kKeepAppDuringSwap,
  kReserveDespiteEndedMember,
  kKeepStartedGang,
  kCountRecoveredGangs,
  kRetryHardPlaceholderCreate,
  kHardGangKeepsReserving,
  kDeleteLatePlaceholders,
  kKeepTasksOfCompletedApp,
  kFailLatePods,
  kDeleteByUid,
  kHandleReplacedPod,
  kForeignVictims,
  kForeignVictimsByPriority,
};

struct FixInfo {
  Fix id;
  std::string_view name;
  std::string_view summary;
  // A proposed feature is turned on like a fix, but is no part of the profile `fixed`.
  bool feature = false;
};

inline constexpr auto kFixTable = std::to_array<FixInfo>({
    {Fix::kRetryBind, "YUNIKORN-2884", "a failed bind is tried again"},
    {Fix::kKeepEnoughVictims, "YUNIKORN-3137", "an ask may have more than two victims"},
    {Fix::kSkipExpiredPlaceholders, "YUNIKORN-3332", "no placeholder is created for a gang whose timeout has passed"},
    {Fix::kForgetNodeOfFailedBind, "YUNIKORN-3355", "a pod whose bind failed loses its node in the shim cache"},
    {Fix::kForgetNodeOfAssumedPod, "YUNIKORN-3374", "an assumed pod loses its node when that node is deleted"},
    {Fix::kKeepPodsOfRemovedNode, "YUNIKORN-3375", "the pods of a deleted Node stay on the core's books"},
    {Fix::kSurviveUndoneSwap, "YUNIKORN-3379",
     "the end of a placeholder whose member has lost its node does not panic"},
    {Fix::kDropFinishedOrphan, "YUNIKORN-3381",
     "a foreign pod that ends while its node is unknown leaves the shim cache"},
    {Fix::kRetryDelete, "YUNIKORN-3382", "a failed delete of a released pod is tried again"},
    {Fix::kSurviveDroppedPartition, "YUNIKORN-3410", "a reload that drops a partition does not deadlock"},
    {Fix::kQuotaVictimOrder, "YUNIKORN-3445", "quota preemption takes originators and opted-out pods last"},
    {Fix::kCountIdleRoom, "YUNIKORN-3449", "a node's idle room counts towards the ask"},
    {Fix::kKeepVictimGuarantee, "YUNIKORN-3492", "no victim takes its queue below its guarantee"},
    {Fix::kCompareWholeQueueNames, "YUNIKORN-3500",
     "a queue whose name starts its sibling's is not taken for its ancestor"},
    {Fix::kRequiredNodeCountsFreeRoom, "YUNIKORN-3501", "required-node preemption counts the node's idle room"},
    {Fix::kRequiredNodeSkipsUselessVictims, "YUNIKORN-3502",
     "required-node preemption skips pods that free nothing scarce"},
    {Fix::kCountWaitingAskers, "count-waiting-askers",
     "asks that have triggered preemption count against their guarantee"},
    {Fix::kVictimsMustSuffice, "victims-must-suffice",
     "nobody is evicted unless the ask then fits its node and its queues"},
    {Fix::kSpareNeedlessVictims, "spare-needless-victims", "a victim is spared if the ask fits without it"},
    {Fix::kSearchAllVictimSets, "search-all-victim-sets",
     "a failed attempt is followed by a full search for lawful victims"},
    {Fix::kProtectedVictimsLast, "protected-victims-last",
     "originators and opted-out pods are spared if other victims on any node would do"},
    {Fix::kPreemptAgain, "preempt-again", "an ask whose victims are gone and that still waits may preempt again"},
    {Fix::kPreemptPastReservations, "preempt-past-reservations",
     "an ordinary reservation does not shield a node from preemption"},
    {Fix::kHoldFreedHeadroom, "hold-freed-headroom", "headroom that victims free is kept for the ask that marked them"},
    {Fix::kIgnoreSharedOffset, "ignore-shared-offset", "a common ancestor's priority offset favours neither side"},
    {Fix::kOuterFenceHidesOffsets, "outer-fence-hides-offsets",
     "a priority fence hides the offsets of the fences below it"},
    {Fix::kNoVictimsUnderSharedGuarantee, "no-victims-under-shared-guarantee",
     "a guarantee is not used against the pods that it covers"},
    {Fix::kReloadResetsProperties, "reload-resets-properties",
     "a property that a reload deletes goes back to its default"},
    {Fix::kServeRetypedQueue, "serve-retyped-queue",
     "applications stay in play when a reload makes their leaf a parent, or the reverse"},
    {Fix::kRegroupAtReload, "regroup-at-reload", "a reload decides anew which group each application counts against"},
    {Fix::kSkipOversizedRequiredAsk, "skip-oversized-required-ask",
     "a DaemonSet pod larger than its node does not end every cycle"},
    {Fix::kDaemonPreemptsWhenFull, "daemon-preempts-when-full",
     "a DaemonSet pod preempts on its node even if the whole cluster is full"},
    {Fix::kSurviveEmptyQuotaTarget, "survive-empty-quota-target",
     "quota preemption with nothing left to take does not panic"},
    {Fix::kQuotaSkipsUselessVictims, "quota-skips-useless-victims",
     "quota preemption skips pods that request none of what is over the max"},
    {Fix::kQuotaReachesMax, "quota-reaches-max", "quota preemption goes on until the queue is within its max"},
    {Fix::kQuotaKeepsGuarantees, "quota-keeps-guarantees", "quota preemption takes no queue below its guarantee"},
    {Fix::kQuotaTimerFollowsConfig, "quota-timer-follows-config",
     "every cut of a max starts the quota delay, and taking the delay away stops it"},
    {Fix::kRecoverBeforeScheduling, "recover-before-scheduling",
     "after a restart running pods are booked before any ask is sent"},
    {Fix::kBookOrphans, "book-orphans", "a running pod is booked even while its Node is missing"},
    {Fix::kAdmitRunningApps, "admit-running-apps",
     "an application that has running pods is not rejected after a restart"},
    {Fix::kCheckRoomAtSwap, "check-room-at-swap",
     "a member takes its placeholder's place only if the room is still there"},
    {Fix::kReplaceLostPlaceholder, "replace-lost-placeholder",
     "a placeholder that goes while its gang reserves is created again"},
    {Fix::kTimeLatePlaceholders, "time-late-placeholders",
     "a placeholder that is placed while its application runs times out too"},
    {Fix::kTimeoutSparesRealAsks, "timeout-spares-real-asks",
     "a gang's timeout releases only placeholders, and does not panic"},
    {Fix::kCancelBrokenSwap, "cancel-broken-swap", "a placeholder swap is undone when either pod goes another way"},
    {Fix::kUncountWithdrawnPlaceholder, "uncount-withdrawn-placeholder",
     "members do not wait for a placeholder that was deleted unplaced"},
    {Fix::kKeepAppDuringSwap, "keep-app-during-swap",
     "an application does not complete while a member waits for its placeholder to go"},
    {Fix::kReserveDespiteEndedMember, "reserve-despite-ended-member",
     "a member that is deleted at once does not make its gang skip the reservation"},
    {Fix::kKeepStartedGang, "keep-started-gang", "a gang that has started is not reserved again after a restart"},
    {Fix::kCountRecoveredGangs, "count-recovered-gangs",
     "a gang whose placeholders are recovered counts against maxapplications"},
    {Fix::kRetryHardPlaceholderCreate, "retry-hard-placeholder-create",
     "a Hard gang tries a failed placeholder create again"},
    {Fix::kHardGangKeepsReserving, "hard-gang-keeps-reserving",
     "a Hard gang that loses a placeholder does not start without it"},
    {Fix::kDeleteLatePlaceholders, "delete-late-placeholders",
     "a placeholder that the shim sees after the gang gave up is deleted"},
    {Fix::kKeepTasksOfCompletedApp, "keep-tasks-of-completed-app",
     "pods that arrive as their application completes start it anew"},
    {Fix::kFailLatePods, "fail-late-pods", "every waiting pod of a failed application is failed, however late it came"},
    {Fix::kDeleteByUid, "delete-by-uid", "a delete cannot hit a newer pod of the same name"},
    {Fix::kHandleReplacedPod, "handle-replaced-pod", "a pod that was replaced while the watch was down is released"},
    {Fix::kForeignVictims, "YUNIKORN-3533", "proposal: pods of other schedulers can be victims, and go first", true},
    {Fix::kForeignVictimsByPriority, "foreign-victims-by-priority",
     "with YUNIKORN-3533: they are mixed in by priority instead", true},
});
static_assert(RowsAreInOrder(kFixTable));
inline constexpr auto kFixes = NameRows<Fix>("fix", kFixTable);

class FixSet {
 public:
  FixSet() = default;
  FixSet(std::initializer_list<Fix> fixes) {
    for (const Fix fix : fixes) Add(fix);
  }

  bool Has(Fix fix) const { return bits_[static_cast<std::size_t>(fix)]; }
  void Add(Fix fix) { bits_[static_cast<std::size_t>(fix)] = true; }
  void Add(FixSet other) { bits_ |= other.bits_; }
  void Remove(Fix fix) { bits_[static_cast<std::size_t>(fix)] = false; }
  bool empty() const { return bits_.none(); }
  int size() const { return static_cast<int>(bits_.count()); }
  friend FixSet operator|(FixSet left, FixSet right) {
    left.Add(right);
    return left;
  }
  friend FixSet operator-(FixSet left, FixSet right) {
    left.bits_ &= ~right.bits_;
    return left;
  }
  // In the order of the table.
  std::vector<Fix> Members() const;
  std::vector<std::string> Names() const;
  bool operator==(const FixSet&) const = default;
  // Of two sets, the greater is the one that has the last fix of the table on which they differ.
  std::strong_ordering operator<=>(const FixSet& other) const;

 private:
  std::bitset<kFixTable.size()> bits_;
};

// These fixes also hide narrower defects. A failure is put down to one of them only if no narrower fix ends it.
inline constexpr std::array kBroadFixes = {
    Fix::kRetryBind,           Fix::kKeepPodsOfRemovedNode, Fix::kVictimsMustSuffice,     Fix::kSpareNeedlessVictims,
    Fix::kSearchAllVictimSets, Fix::kPreemptAgain,          Fix::kReplaceLostPlaceholder, Fix::kProtectedVictimsLast};

enum class Profile : std::uint8_t { kRelease, kFixed };
inline constexpr auto kProfiles = NameEnum<Profile>("profile", "yunikorn-1.9", "fixed");

FixSet FixesOf(Profile profile);

}  // namespace ykchaos
