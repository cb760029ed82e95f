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
  kPreemptForPredicates,
  kFilterWithoutVictims,
  kCheckPredicatesAtSwap,
  kOverfullNodeSparesRoot,
  kResizeAfterSubmit,
  kResizeUpdatesPreempting,
  kResizeDuringSwap,
  kPreemptAgain,
  kPreemptPastReservations,
  kHoldFreedHeadroom,
  kIgnoreSharedOffset,
  kOuterFenceHidesOffsets,
  kNoVictimsUnderSharedGuarantee,
  kReloadResetsProperties,
  kServeRetypedQueue,
  kRegroupAtReload,
  kKeepLimitsAtReload,
  kLimitsIgnoreCase,
  kRefundLimitsAtEnd,
  kCountHostPorts,
  kSkipOversizedRequiredAsk,
  kDaemonPreemptsWhenFull,
  kDropHopelessReservations,
  kScoreForeignPods,
  kShareOfOwnMax,
  kReloadUpdatesPriorities,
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
  kTryNextPlacementRule,
  kPlaceholdersCarryUser,
  kLimitsByPartition,
  kForeignVictims,
  kForeignVictimsByPriority,
};

struct FixInfo {
  Fix id;
  // Also the id of its defect in ci/known-findings.yaml, which says what goes wrong.
  std::string_view name;
  // A proposed feature is turned on like a fix, but is no part of the profile `fixed`.
  bool feature = false;
  std::string_view proposal;
};

inline constexpr auto kFixTable = std::to_array<FixInfo>({
    {Fix::kRetryBind, "YUNIKORN-2884"},
    {Fix::kKeepEnoughVictims, "YUNIKORN-3137"},
    {Fix::kSkipExpiredPlaceholders, "YUNIKORN-3332"},
    {Fix::kForgetNodeOfFailedBind, "YUNIKORN-3355"},
    {Fix::kForgetNodeOfAssumedPod, "YUNIKORN-3374"},
    {Fix::kKeepPodsOfRemovedNode, "YUNIKORN-3375"},
    {Fix::kSurviveUndoneSwap, "YUNIKORN-3379"},
    {Fix::kDropFinishedOrphan, "YUNIKORN-3381"},
    {Fix::kRetryDelete, "YUNIKORN-3382"},
    {Fix::kSurviveDroppedPartition, "YUNIKORN-3410"},
    {Fix::kQuotaVictimOrder, "YUNIKORN-3445"},
    {Fix::kCountIdleRoom, "YUNIKORN-3449"},
    {Fix::kKeepVictimGuarantee, "YUNIKORN-3492"},
    {Fix::kCompareWholeQueueNames, "YUNIKORN-3500"},
    {Fix::kRequiredNodeCountsFreeRoom, "YUNIKORN-3501"},
    {Fix::kRequiredNodeSkipsUselessVictims, "YUNIKORN-3502"},
    {Fix::kCountWaitingAskers, "count-waiting-askers"},
    {Fix::kVictimsMustSuffice, "victims-must-suffice"},
    {Fix::kSpareNeedlessVictims, "spare-needless-victims"},
    {Fix::kSearchAllVictimSets, "search-all-victim-sets"},
    {Fix::kProtectedVictimsLast, "protected-victims-last"},
    {Fix::kPreemptForPredicates, "preempt-for-predicates"},
    {Fix::kFilterWithoutVictims, "YUNIKORN-3464"},
    {Fix::kCheckPredicatesAtSwap, "check-predicates-at-swap"},
    {Fix::kOverfullNodeSparesRoot, "overfull-node-spares-root"},
    {Fix::kResizeAfterSubmit, "resize-after-submit"},
    {Fix::kResizeUpdatesPreempting, "resize-updates-preempting"},
    {Fix::kResizeDuringSwap, "resize-during-swap"},
    {Fix::kPreemptAgain, "preempt-again"},
    {Fix::kPreemptPastReservations, "preempt-past-reservations"},
    {Fix::kHoldFreedHeadroom, "hold-freed-headroom"},
    {Fix::kIgnoreSharedOffset, "ignore-shared-offset"},
    {Fix::kOuterFenceHidesOffsets, "outer-fence-hides-offsets"},
    {Fix::kNoVictimsUnderSharedGuarantee, "no-victims-under-shared-guarantee"},
    {Fix::kReloadResetsProperties, "reload-resets-properties"},
    {Fix::kServeRetypedQueue, "serve-retyped-queue"},
    {Fix::kRegroupAtReload, "regroup-at-reload"},
    {Fix::kKeepLimitsAtReload, "keep-limits-at-reload"},
    {Fix::kLimitsIgnoreCase, "limits-ignore-case"},
    {Fix::kRefundLimitsAtEnd, "refund-limits-at-end"},
    {Fix::kCountHostPorts, "count-host-ports"},
    {Fix::kSkipOversizedRequiredAsk, "skip-oversized-required-ask"},
    {Fix::kDaemonPreemptsWhenFull, "daemon-preempts-when-full"},
    {Fix::kDropHopelessReservations, "drop-hopeless-reservations"},
    {Fix::kScoreForeignPods, "score-foreign-pods"},
    {Fix::kShareOfOwnMax, "share-of-own-max"},
    {Fix::kReloadUpdatesPriorities, "reload-updates-priorities"},
    {Fix::kSurviveEmptyQuotaTarget, "survive-empty-quota-target"},
    {Fix::kQuotaSkipsUselessVictims, "quota-skips-useless-victims"},
    {Fix::kQuotaReachesMax, "quota-reaches-max"},
    {Fix::kQuotaKeepsGuarantees, "quota-keeps-guarantees"},
    {Fix::kQuotaTimerFollowsConfig, "quota-timer-follows-config"},
    {Fix::kRecoverBeforeScheduling, "recover-before-scheduling"},
    {Fix::kBookOrphans, "book-orphans"},
    {Fix::kAdmitRunningApps, "admit-running-apps"},
    {Fix::kCheckRoomAtSwap, "check-room-at-swap"},
    {Fix::kReplaceLostPlaceholder, "replace-lost-placeholder"},
    {Fix::kTimeLatePlaceholders, "time-late-placeholders"},
    {Fix::kTimeoutSparesRealAsks, "timeout-spares-real-asks"},
    {Fix::kCancelBrokenSwap, "cancel-broken-swap"},
    {Fix::kUncountWithdrawnPlaceholder, "uncount-withdrawn-placeholder"},
    {Fix::kKeepAppDuringSwap, "keep-app-during-swap"},
    {Fix::kReserveDespiteEndedMember, "reserve-despite-ended-member"},
    {Fix::kKeepStartedGang, "keep-started-gang"},
    {Fix::kCountRecoveredGangs, "count-recovered-gangs"},
    {Fix::kRetryHardPlaceholderCreate, "retry-hard-placeholder-create"},
    {Fix::kHardGangKeepsReserving, "hard-gang-keeps-reserving"},
    {Fix::kDeleteLatePlaceholders, "delete-late-placeholders"},
    {Fix::kKeepTasksOfCompletedApp, "keep-tasks-of-completed-app"},
    {Fix::kFailLatePods, "fail-late-pods"},
    {Fix::kDeleteByUid, "delete-by-uid"},
    {Fix::kHandleReplacedPod, "handle-replaced-pod"},
    {Fix::kTryNextPlacementRule, "try-next-placement-rule"},
    {Fix::kPlaceholdersCarryUser, "placeholders-carry-user"},
    {Fix::kLimitsByPartition, "limits-by-partition"},
    {Fix::kForeignVictims, "YUNIKORN-3533", true, "pods of other schedulers can be victims, and go first"},
    {Fix::kForeignVictimsByPriority, "foreign-victims-by-priority", true,
     "with YUNIKORN-3533, they are mixed in by priority instead"},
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
