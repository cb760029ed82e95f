#include "reports/harm.h"

#include <algorithm>
#include <array>

namespace ykchaos {
namespace {

struct KindOfHarm {
  Severity severity;
  std::string_view text;
};

constexpr KindOfHarm kSchedulerDown = {Severity::kCritical, "Nothing is scheduled until the scheduler has restarted."};
constexpr KindOfHarm kKillsJobs = {Severity::kCritical, "Running jobs are killed that nothing should have touched."};
constexpr KindOfHarm kWaitsForGood = {Severity::kMajor, "A pod that should run is Pending for good."};
constexpr KindOfHarm kUnlawfulEviction = {Severity::kMajor,
                                          "A running pod is evicted against the rules of preemption."};
constexpr KindOfHarm kFutileEviction = {Severity::kMajor, "Running pods are evicted, and the ask still does not run."};
constexpr KindOfHarm kRoomLost = {Severity::kMajor, "Room stays taken that other pods could use."};
constexpr KindOfHarm kRoomGivenTwice = {Severity::kMajor,
                                        "Room is handed out twice, so pods fail or queues pass their max."};
constexpr KindOfHarm kWrongBooks = {Severity::kMajor, "Later decisions rest on wrong books."};
constexpr KindOfHarm kWrongNode = {Severity::kMajor, "A pod is sent to a node where it may not or cannot run."};
constexpr KindOfHarm kMayCorrupt = {Severity::kMajor, "The scheduler may read a value half written, or crash."};
constexpr KindOfHarm kGangBroken = {Severity::kMajor, "A gang holds room that it cannot use."};
constexpr KindOfHarm kRefusesWork = {Severity::kMajor, "Pods are failed that should have run."};
constexpr KindOfHarm kMisplaced = {Severity::kMajor, "An application uses a quota that is not its own."};
constexpr KindOfHarm kMisinforms = {Severity::kMinor, "Users are not told what has become of a pod or a node."};
constexpr KindOfHarm kOverLimit = {Severity::kMinor, "A limit that the operator has set is passed."};
constexpr KindOfHarm kCostlyVictim = {Severity::kMinor, "A running pod is evicted that could have been spared."};
constexpr KindOfHarm kWrongOrder = {Severity::kMinor,
                                    "A pod waits longer than it should, while another takes its room."};
constexpr KindOfHarm kWrongSpread = {Severity::kMinor,
                                     "Pods are spread or packed otherwise than the operator has set."};
constexpr KindOfHarm kNotAsStated = {Severity::kMinor, "The run does not end as its author says it must."};

struct HarmRow {
  Rule rule;
  KindOfHarm harm;
  std::string_view symptom;
};

constexpr auto kHarmRows = std::to_array<HarmRow>({
    {Rule::kVictimNotDeleted, kWaitsForGood, "A preempted pod is never deleted"},
    {Rule::kVictimNotReleased, kRoomLost, "A victim that has ended is never released"},
    {Rule::kPodLost, kWaitsForGood, "A pending pod has no ask in the core"},
    {Rule::kPodEndedWithoutCause, kKillsJobs, "The scheduler ends a pod that is no victim"},
    {Rule::kRunningPodFailed, kKillsJobs, "The scheduler fails a running pod"},
    {Rule::kNodeWithoutBind, kWrongBooks, "The shim has a node on a pod that was never bound"},
    {Rule::kBoundElsewhere, kWrongBooks, "The shim has a pod on another node than it was bound to"},
    {Rule::kUnboundPodAssumed, kWaitsForGood, "A pod stays assumed and is never bound"},
    {Rule::kUnknownNode, kWrongBooks, "The shim assigns a pod to a node that it does not know"},
    {Rule::kAllocationMissing, kRoomGivenTwice, "The core has no allocation for a running pod"},
    {Rule::kPhantomAllocation, kRoomLost, "The core keeps an allocation or ask that matches no pod"},
    {Rule::kShimCacheStale, kWrongBooks, "The shim's cache has the wrong pods on a node"},
    {Rule::kNodeViewStale, kWrongBooks, "The scheduler's view of a node is out of date"},
    {Rule::kDoubleCount, kRoomLost, "The core counts a pod twice"},
    {Rule::kTotalMismatch, kWrongBooks, "A resource total of the core is not the sum of its parts"},
    {Rule::kNodeOverCapacity, kRoomGivenTwice, "An allocation takes a node over its capacity"},
    {Rule::kNodeUnsuitable, kWrongNode, "A pod is placed on a node that its constraints rule out"},
    {Rule::kPodRefused, kWrongNode, "A pod is bound to a node whose kubelet has no room for it"},
    {Rule::kQueueOverMax, kOverLimit, "An allocation takes a queue over its max"},
    {Rule::kUserOverLimit, kOverLimit, "An allocation takes a user or group over a limit"},
    {Rule::kTooManyApplications, kOverLimit, "A queue runs more than its maxapplications"},
    {Rule::kPreemptingNotZero, kWrongBooks, "A queue's preemptingResource never returns to zero"},
    {Rule::kPreemptorStuck, kFutileEviction, "An ask that has triggered preemption is never allocated"},
    {Rule::kFittingAskWaits, kWaitsForGood, "An ask that fits its queues and a node is never allocated"},
    {Rule::kReservationBlocksNode, kWaitsForGood, "A node stays reserved for an ask that can never fit it"},
    {Rule::kEvictionStorm, kKillsJobs, "Preemption goes on without end"},
    {Rule::kSchedulerCrashed, kSchedulerDown, "The scheduler crashes"},
    {Rule::kSchedulerHung, kSchedulerDown, "The scheduler hangs"},
    {Rule::kDataRace, kMayCorrupt, "The scheduler has a data race"},
    {Rule::kAskerOverGuarantee, kUnlawfulEviction, "An ask preempts beyond its queue's guarantee"},
    {Rule::kAskerMayNotPreempt, kUnlawfulEviction, "An ask preempts although its policy or delay forbids it"},
    {Rule::kVictimOutranksAsker, kUnlawfulEviction, "A pod is preempted for one of lower priority"},
    {Rule::kVictimInOwnQueue, kUnlawfulEviction, "A pod is preempted for one of its own queue"},
    {Rule::kVictimOutsideFence, kUnlawfulEviction, "An ask preempts outside its preemption fence"},
    {Rule::kVictimExempt, kUnlawfulEviction, "A pod that is exempt from preemption is preempted"},
    {Rule::kVictimBelowGuarantee, kUnlawfulEviction, "Preemption takes a queue below its guarantee"},
    {Rule::kNeedlessVictim, kCostlyVictim, "Preemption evicts more pods than it needs"},
    {Rule::kTooFewVictims, kFutileEviction, "Preemption evicts too little for the ask to fit"},
    {Rule::kProtectedVictimFirst, kCostlyVictim, "An originator or opted-out pod is preempted before a plain one"},
    {Rule::kAskStarved, kWaitsForGood, "An ask within its guarantee never preempts"},
    {Rule::kDaemonStarved, kWaitsForGood, "A DaemonSet pod never preempts on its node"},
    {Rule::kQuotaPreemptsEarly, kUnlawfulEviction, "Quota preemption evicts where it is off, or before its delay"},
    {Rule::kQuotaNotEnforced, kOverLimit, "Quota preemption leaves a queue over its lowered max"},
    {Rule::kGangStartedPartly, kGangBroken, "A Hard gang starts in part"},
    {Rule::kGangOverdue, kGangBroken, "A gang neither starts nor ends at its timeout"},
    {Rule::kMemberWaitsBesidePlaceholder, kGangBroken, "A gang member never replaces its placeholder"},
    {Rule::kStartedGangHeld, kGangBroken, "A gang that has started reserves again"},
    {Rule::kPlaceholderAfterTimeout, kRoomLost, "A placeholder is created after its gang's timeout"},
    {Rule::kPlaceholderLeftOver, kRoomLost, "A placeholder outlives its gang's timeout"},
    {Rule::kPriorityPassedOver, kWrongOrder, "An ask is allocated ahead of one of higher priority"},
    {Rule::kOlderApplicationPassedOver, kWrongOrder, "A fifo queue serves a younger application first"},
    {Rule::kFairSharePassedOver, kWrongOrder, "A queue or application is served ahead of one that has less"},
    {Rule::kBetterNodePassedOver, kWrongSpread, "An allocation does not follow the node sorting policy"},
    {Rule::kRejectedWithoutCause, kRefusesWork, "An application is rejected although a queue may take it"},
    {Rule::kEventNotSent, kMisinforms, "A Kubernetes event is never sent"},
    {Rule::kUsageMismatch, kWrongBooks, "A user's or group's tracked usage is not the sum of its allocations"},
    {Rule::kWrongQueue, kMisplaced, "An application is placed in another queue than the rules and ACLs give"},
    {Rule::kImpossibleGangAccepted, kGangBroken, "A gang is accepted although its queue can never run it"},
    {Rule::kReservedNodeTaken, kWrongOrder, "A node that is reserved for one ask is given to another"},
    {Rule::kOutcomeDiffers, kNotAsStated, "A run does not end as its scenario states"},
});

}  // namespace

HarmOfRule HarmOf(Rule rule) {
  const auto* row = std::ranges::find(kHarmRows, rule, &HarmRow::rule);
  return row == kHarmRows.end() ? HarmOfRule() : HarmOfRule{row->symptom, row->harm.text, row->harm.severity};
}

}  // namespace ykchaos
