// Every rule that an oracle can report. The names are stable: scenarios refer to them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/base/enum_names.h"

namespace ykchaos {

enum class Rule : std::uint8_t {
  kVictimNotDeleted,
  kVictimNotReleased,
  kPodLost,
  kPodEndedWithoutCause,
  kNodeWithoutBind,
  kBoundElsewhere,
  kUnboundPodAssumed,
  kUnknownNode,
  kAllocationMissing,
  kPhantomAllocation,
  kShimCacheStale,
  kNodeViewStale,
  kDoubleCount,
  kTotalMismatch,
  kNodeOverCapacity,
  kNodeUnsuitable,
  kPodRefused,
  kQueueOverMax,
  kUserOverLimit,
  kTooManyApplications,
  kPreemptingNotZero,
  kPreemptorStuck,
  kFittingAskWaits,
  kEvictionStorm,
  kSchedulerCrashed,
  kSchedulerHung,
  kDataRace,
  kAskerOverGuarantee,
  kAskerMayNotPreempt,
  kVictimOutranksAsker,
  kVictimInOwnQueue,
  kVictimOutsideFence,
  kVictimExempt,
  kVictimBelowGuarantee,
  kNeedlessVictim,
  kTooFewVictims,
  kProtectedVictimFirst,
  kAskStarved,
  kGangStartedPartly,
  kGangOverdue,
  kMemberWaitsBesidePlaceholder,
  kStartedGangHeld,
  kPlaceholderAfterTimeout,
  kPlaceholderLeftOver,
};

struct RuleInfo {
  Rule id;
  std::string_view oracle;
  std::string_view name;
  // It can be judged only at rest, with the scheduler's books at hand.
  bool needs_rest;
};

inline constexpr auto kRuleTable = std::to_array<RuleInfo>({
    {Rule::kVictimNotDeleted, "P1", "victim-not-deleted", true},
    {Rule::kVictimNotReleased, "P1", "victim-not-released", true},
    {Rule::kPodLost, "P2", "pod-lost", true},
    {Rule::kPodEndedWithoutCause, "P2", "pod-ended-without-cause", false},
    {Rule::kNodeWithoutBind, "P2", "node-without-bind", true},
    {Rule::kBoundElsewhere, "P2", "bound-elsewhere", true},
    {Rule::kUnboundPodAssumed, "P2", "unbound-pod-assumed", true},
    {Rule::kUnknownNode, "P3", "unknown-node", true},
    {Rule::kAllocationMissing, "P3", "allocation-missing", true},
    {Rule::kPhantomAllocation, "P3", "phantom-allocation", true},
    {Rule::kShimCacheStale, "P3", "shim-cache-stale", true},
    {Rule::kNodeViewStale, "P3", "node-view-stale", true},
    {Rule::kDoubleCount, "P3", "double-count", true},
    {Rule::kTotalMismatch, "P3", "total-mismatch", true},
    {Rule::kNodeOverCapacity, "P3", "node-over-capacity", false},
    {Rule::kNodeUnsuitable, "P3", "node-unsuitable", false},
    {Rule::kPodRefused, "P3", "pod-refused", false},
    {Rule::kQueueOverMax, "P3", "queue-over-max", false},
    {Rule::kUserOverLimit, "P3", "user-over-limit", false},
    {Rule::kTooManyApplications, "P3", "too-many-applications", false},
    {Rule::kPreemptingNotZero, "P4", "preempting-not-zero", true},
    {Rule::kPreemptorStuck, "P4", "preemptor-stuck", true},
    {Rule::kFittingAskWaits, "P4", "fitting-ask-waits", true},
    {Rule::kEvictionStorm, "P4", "eviction-storm", false},
    {Rule::kSchedulerCrashed, "P4", "scheduler-crashed", false},
    {Rule::kSchedulerHung, "P4", "scheduler-hung", false},
    {Rule::kDataRace, "P4", "data-race", false},
    {Rule::kAskerOverGuarantee, "P5", "asker-over-guarantee", false},
    {Rule::kAskerMayNotPreempt, "P5", "asker-may-not-preempt", false},
    {Rule::kVictimOutranksAsker, "P5", "victim-outranks-asker", false},
    {Rule::kVictimInOwnQueue, "P5", "victim-in-own-queue", false},
    {Rule::kVictimOutsideFence, "P5", "victim-outside-fence", false},
    {Rule::kVictimExempt, "P5", "victim-exempt", false},
    {Rule::kVictimBelowGuarantee, "P5", "victim-below-guarantee", false},
    {Rule::kNeedlessVictim, "P5", "needless-victim", false},
    {Rule::kTooFewVictims, "P5", "too-few-victims", false},
    {Rule::kProtectedVictimFirst, "P5", "protected-victim-first", false},
    {Rule::kAskStarved, "P5", "ask-starved", true},
    {Rule::kGangStartedPartly, "P6", "gang-started-partly", true},
    {Rule::kGangOverdue, "P6", "gang-overdue", true},
    {Rule::kMemberWaitsBesidePlaceholder, "P6", "member-waits-beside-placeholder", true},
    {Rule::kStartedGangHeld, "P6", "started-gang-held", false},
    {Rule::kPlaceholderAfterTimeout, "P6", "placeholder-after-timeout", false},
    {Rule::kPlaceholderLeftOver, "P6", "placeholder-left-over", true},
});
static_assert(RowsAreInOrder(kRuleTable));
inline constexpr auto kRules = NameRows<Rule>("rule", kRuleTable);

constexpr const RuleInfo& InfoOf(Rule rule) { return kRuleTable[static_cast<std::size_t>(rule)]; }

}  // namespace ykchaos
