// Every rule that an oracle can report. The names are stable: scenarios refer to them.
#pragma once

#include <array>
#include <cstddef>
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
  kRejectedWithoutCause,
  kEventNotSent,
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
  kUsageMismatch,
  kWrongQueue,
  kNodeOverCapacity,
  kNodeUnsuitable,
  kPodRefused,
  kQueueOverMax,
  kUserOverLimit,
  kTooManyApplications,
  kPreemptingNotZero,
  kPreemptorStuck,
  kFittingAskWaits,
  kReservationBlocksNode,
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
  kReservedNodeTaken,
  kProtectedVictimFirst,
  kAskStarved,
  kDaemonStarved,
  kQuotaPreemptsEarly,
  kQuotaNotEnforced,
  kImpossibleGangAccepted,
  kGangStartedPartly,
  kGangOverdue,
  kMemberWaitsBesidePlaceholder,
  kStartedGangHeld,
  kPlaceholderAfterTimeout,
  kPlaceholderLeftOver,
  kPriorityPassedOver,
  kOlderApplicationPassedOver,
  kFairSharePassedOver,
  kBetterNodePassedOver,
  // This one stays last.
  kOutcomeDiffers,
};
inline constexpr std::size_t kRuleCount = static_cast<std::size_t>(Rule::kOutcomeDiffers) + 1;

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
    {"P8", "order"},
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
  // What the rule promises, in one sentence, for people who do not know the rules.
  std::string_view promise;
  // The page of YuniKorn's manual for 1.9 that makes the promise, as "user_guide/acls". Empty if it is our own wish.
  std::string_view page;
  // The rule is judged once, when the run has come to rest. The other rules are judged event by event.
  bool needs_rest;
  // The least evidence that decides the rule at rest. With less, the rule is listed as not checked.
  RestEvidence evidence = RestEvidence::kBooks;
};

// One row for each rule, in order. The rows are in rules.cc.
extern const std::array<RuleInfo, kRuleCount> kRuleTable;
extern const EnumNames<Rule, kRuleCount> kRules;

inline const RuleInfo& InfoOf(Rule rule) { return kRuleTable[static_cast<std::size_t>(rule)]; }

std::string_view OracleNameOf(Rule rule);

// The address of the page of YuniKorn's manual that the rule rests on. It is empty for a rule that is our own wish.
std::string PageAddressOf(Rule rule);

// The rule as reports name it: "ask-starved (P5: laws of preemption)".
std::string LabelOf(Rule rule);

}  // namespace ykchaos
