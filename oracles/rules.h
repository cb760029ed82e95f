// Every rule that an oracle can report. The names are stable: scenarios refer to them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/enum_names.h"

namespace ykchaos {

enum class Rule : std::uint8_t {
  kVictimNotDeleted,
  kVictimNotReleased,
  kPodLost,
  kPodEndedWithoutCause,
  kRunningPodFailed,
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
  kDaemonStarved,
  kQuotaPreemptsEarly,
  kQuotaNotEnforced,
  kGangStartedPartly,
  kGangOverdue,
  kMemberWaitsBesidePlaceholder,
  kStartedGangHeld,
  kPlaceholderAfterTimeout,
  kPlaceholderLeftOver,
  kOutcomeDiffers,
};

// An oracle is a group of rules.
struct OracleInfo {
  std::string_view id;
  std::string_view name;
};

inline constexpr auto kOracleTable = std::to_array<OracleInfo>({
    {"P1", "victim accounting"},
    {"P2", "no lost pods"},
    {"P3", "correct accounting"},
    {"P4", "settling"},
    {"P5", "laws of preemption"},
    {"P6", "gangs"},
    {"P7", "stated outcome"},
});

// How much is known of a run that has come to rest. Each level includes the ones before it.
enum class RestEvidence : std::uint8_t {
  // What the API server holds. Any scheduler leaves this, kube-scheduler too.
  kCluster,
  // The core's events, which tell of queues, asks, reservations and victims.
  kCoreEvents,
  // The state of the shim and the core at the end, which for a binary is its state dump.
  kBooks,
};

struct RuleInfo {
  Rule id;
  // An id in kOracleTable.
  std::string_view oracle;
  std::string_view name;
  // The rule is judged once, when the run has come to rest. The other rules are judged event by event.
  bool needs_rest;
  // The least evidence that decides the rule at rest. With less, the rule is listed as not checked.
  RestEvidence evidence = RestEvidence::kBooks;
};

inline constexpr auto kRuleTable = std::to_array<RuleInfo>({
    {Rule::kVictimNotDeleted, "P1", "victim-not-deleted", true, RestEvidence::kCoreEvents},
    {Rule::kVictimNotReleased, "P1", "victim-not-released", true},
    {Rule::kPodLost, "P2", "pod-lost", true, RestEvidence::kCoreEvents},
    {Rule::kPodEndedWithoutCause, "P2", "pod-ended-without-cause", false},
    {Rule::kRunningPodFailed, "P2", "running-pod-failed", false},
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
    {Rule::kPreemptorStuck, "P4", "preemptor-stuck", true, RestEvidence::kCoreEvents},
    {Rule::kFittingAskWaits, "P4", "fitting-ask-waits", true, RestEvidence::kCluster},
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
    {Rule::kAskStarved, "P5", "ask-starved", true, RestEvidence::kCoreEvents},
    {Rule::kDaemonStarved, "P5", "daemon-starved", true, RestEvidence::kCoreEvents},
    {Rule::kQuotaPreemptsEarly, "P5", "quota-preempts-early", false},
    {Rule::kQuotaNotEnforced, "P5", "quota-not-enforced", true, RestEvidence::kCoreEvents},
    {Rule::kGangStartedPartly, "P6", "gang-started-partly", true, RestEvidence::kCoreEvents},
    {Rule::kGangOverdue, "P6", "gang-overdue", true, RestEvidence::kCoreEvents},
    {Rule::kMemberWaitsBesidePlaceholder, "P6", "member-waits-beside-placeholder", true, RestEvidence::kCoreEvents},
    {Rule::kStartedGangHeld, "P6", "started-gang-held", false},
    {Rule::kPlaceholderAfterTimeout, "P6", "placeholder-after-timeout", false},
    {Rule::kPlaceholderLeftOver, "P6", "placeholder-left-over", true, RestEvidence::kCoreEvents},
    // It rests on what a scenario says, which no oracle reads, so harness/verdict checks it.
    {Rule::kOutcomeDiffers, "P7", "outcome-differs", false},
});
static_assert(RowsAreInOrder(kRuleTable));
inline constexpr auto kRules = NameRows<Rule>("rule", kRuleTable);

constexpr const RuleInfo& InfoOf(Rule rule) { return kRuleTable[static_cast<std::size_t>(rule)]; }

constexpr std::string_view OracleNameOf(Rule rule) {
  for (const OracleInfo& oracle : kOracleTable) {
    if (oracle.id == InfoOf(rule).oracle) return oracle.name;
  }
  return "";
}

// The rule as reports name it: "ask-starved (P5: laws of preemption)".
std::string LabelOf(Rule rule);

}  // namespace ykchaos
