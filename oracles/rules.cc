#include "oracles/rules.h"

#include <algorithm>

#include <fmt/core.h>

namespace ykchaos {
namespace {

constexpr std::string_view kOurOwnWish;

constexpr auto kRuleRows = std::to_array<RuleInfo>({
    {Rule::kVictimNotDeleted, "P1", "victim-not-deleted", "A pod that is marked as preempted is deleted.",
     "design/simple_preemptor", true, RestEvidence::kCoreEvents},
    {Rule::kVictimNotReleased, "P1", "victim-not-released",
     "A victim that has ended is gone from the shim and the core.", "design/simple_preemptor", true},
    {Rule::kPodLost, "P2", "pod-lost", "A pending pod has an ask in the core, or is held by its gang.", kOurOwnWish,
     true, RestEvidence::kCoreEvents},
    {Rule::kPodEndedWithoutCause, "P2", "pod-ended-without-cause",
     "The scheduler ends only victims, placeholders and the pods of failed applications.", kOurOwnWish, false},
    {Rule::kRunningPodFailed, "P2", "running-pod-failed", "The scheduler does not fail a pod that runs.", kOurOwnWish,
     false},
    {Rule::kRejectedWithoutCause, "P2", "rejected-without-cause",
     "An application is rejected only if no queue may take it.", "user_guide/placement_rules", false},
    {Rule::kEventNotSent, "P2", "event-not-sent",
     "A Kubernetes event tells why a pod waits or has failed, and when a node comes or goes.",
     "user_guide/event_system", true, RestEvidence::kCoreEvents},
    {Rule::kNodeWithoutBind, "P2", "node-without-bind", "The shim has no node on a pod that was never bound.",
     kOurOwnWish, true},
    {Rule::kBoundElsewhere, "P2", "bound-elsewhere", "The shim has a pod on the node of its bind.", kOurOwnWish, true},
    {Rule::kUnboundPodAssumed, "P2", "unbound-pod-assumed", "No pod stays assumed without being bound.", kOurOwnWish,
     true},
    {Rule::kUnknownNode, "P3", "unknown-node", "The shim assigns pods only to nodes that it knows.", kOurOwnWish, true},
    {Rule::kAllocationMissing, "P3", "allocation-missing",
     "The core has an allocation for every pod that is on a node.", "design/resilience", true},
    {Rule::kPhantomAllocation, "P3", "phantom-allocation",
     "Every allocation and ask of the core is a pod in that state.", kOurOwnWish, true},
    {Rule::kShimCacheStale, "P3", "shim-cache-stale", "The shim counts on each node the pods that are there.",
     kOurOwnWish, true},
    {Rule::kNodeViewStale, "P3", "node-view-stale",
     "Cluster, shim and core agree on which nodes exist and are schedulable.", kOurOwnWish, true},
    {Rule::kDoubleCount, "P3", "double-count", "The core counts each pod once.", kOurOwnWish, true},
    {Rule::kTotalMismatch, "P3", "total-mismatch", "Each total of the core is the sum of its parts.",
     "user_guide/queue_config", true},
    {Rule::kUsageMismatch, "P3", "usage-mismatch",
     "The usage that is reported for a user or a group is the sum of its allocations.", "design/user_group_manager",
     true},
    {Rule::kWrongQueue, "P3", "wrong-queue", "An application goes to the queue that the placement rules and ACLs give.",
     "user_guide/placement_rules", false},
    {Rule::kNodeOverCapacity, "P3", "node-over-capacity", "No placement takes a node over its capacity.", kOurOwnWish,
     false},
    {Rule::kNodeUnsuitable, "P3", "node-unsuitable",
     "A pod is placed only on a node that its selector, tolerations, host ports, affinity and spread allow.",
     "user_guide/troubleshooting", false},
    {Rule::kPodRefused, "P3", "pod-refused", "A pod is bound only where its kubelet has room for it.", kOurOwnWish,
     false},
    {Rule::kQueueOverMax, "P3", "queue-over-max", "No placement takes a queue over its max.", "user_guide/queue_config",
     false},
    {Rule::kUserOverLimit, "P3", "user-over-limit", "No placement takes a user or a group over a limit.",
     "user_guide/queue_config", false},
    {Rule::kTooManyApplications, "P3", "too-many-applications",
     "No application starts in a queue that runs its maxapplications already.", "user_guide/queue_config", false},
    {Rule::kPreemptingNotZero, "P4", "preempting-not-zero", "preemptingResource returns to zero.", kOurOwnWish, true},
    {Rule::kPreemptorStuck, "P4", "preemptor-stuck", "An ask that has had pods evicted comes to run, or tries again.",
     "design/preemption", true, RestEvidence::kCoreEvents},
    {Rule::kFittingAskWaits, "P4", "fitting-ask-waits", "An ask that fits its queues and a node is placed.",
     "user_guide/sorting_policies", true, RestEvidence::kCluster},
    {Rule::kReservationBlocksNode, "P4", "reservation-blocks-node",
     "A node is not kept from other pods by the reservation of one that can never run there.", kOurOwnWish, true,
     RestEvidence::kCoreEvents},
    {Rule::kEvictionStorm, "P4", "eviction-storm", "Preemption comes to an end.", "user_guide/preemption", false},
    {Rule::kSchedulerCrashed, "P4", "scheduler-crashed", "The scheduler does not crash.", kOurOwnWish, false},
    {Rule::kSchedulerHung, "P4", "scheduler-hung", "The scheduler keeps answering.", kOurOwnWish, false},
    {Rule::kDataRace, "P4", "data-race", "The scheduler has no data race.", kOurOwnWish, false},
    {Rule::kAskerOverGuarantee, "P5", "asker-over-guarantee",
     "An ask preempts only to bring its queue up to a guarantee.", "user_guide/preemption", false},
    {Rule::kAskerMayNotPreempt, "P5", "asker-may-not-preempt",
     "An ask preempts only if its policy, its delay and the partition allow it.", "design/preemption", false},
    {Rule::kVictimOutranksAsker, "P5", "victim-outranks-asker", "No pod is evicted for one of lower rank.",
     "user_guide/preemption", false},
    {Rule::kVictimInOwnQueue, "P5", "victim-in-own-queue", "No pod is evicted for one of its own queue.",
     "user_guide/preemption", false},
    {Rule::kVictimOutsideFence, "P5", "victim-outside-fence", "An ask finds its victims within its preemption fence.",
     "user_guide/preemption", false},
    {Rule::kVictimExempt, "P5", "victim-exempt",
     "DaemonSet pods, static pods and queues with preemption disabled are spared.", "user_guide/queue_config", false},
    {Rule::kVictimBelowGuarantee, "P5", "victim-below-guarantee", "Preemption takes no queue below its guarantee.",
     "user_guide/preemption", false},
    {Rule::kNeedlessVictim, "P5", "needless-victim", "No more pods are evicted than are needed.", kOurOwnWish, false},
    {Rule::kTooFewVictims, "P5", "too-few-victims", "Pods are evicted only if the ask then fits.", "design/preemption",
     false},
    {Rule::kReservedNodeTaken, "P5", "reserved-node-taken",
     "A node on which room is being made for a pod takes no other pod.", "design/preemption", false},
    {Rule::kProtectedVictimFirst, "P5", "protected-victim-first",
     "Originators and pods that opted out are evicted last.", "user_guide/preemption", false},
    {Rule::kAskStarved, "P5", "ask-starved", "An ask within its guarantee runs if lawful victims can make room for it.",
     "user_guide/preemption", true, RestEvidence::kCoreEvents},
    {Rule::kDaemonStarved, "P5", "daemon-starved",
     "A DaemonSet pod gets its node if lawful victims can make room for it.", "design/simple_preemptor", true,
     RestEvidence::kCoreEvents},
    {Rule::kQuotaPreemptsEarly, "P5", "quota-preempts-early",
     "Quota preemption evicts only where it is turned on, and only after its delay.", "user_guide/quota_preemption",
     false},
    {Rule::kQuotaNotEnforced, "P5", "quota-not-enforced", "Quota preemption brings a queue down to its lowered max.",
     "design/quota_preemptor", true, RestEvidence::kCoreEvents},
    {Rule::kImpossibleGangAccepted, "P6", "impossible-gang-accepted",
     "A gang that its queue can never run is rejected.", "design/gang_scheduling", false},
    {Rule::kGangStartedPartly, "P6", "gang-started-partly", "A Hard gang starts whole, or not at all.",
     "user_guide/gang_scheduling", true, RestEvidence::kCoreEvents},
    {Rule::kGangOverdue, "P6", "gang-overdue", "A gang starts, falls back or fails within its timeout.",
     "user_guide/gang_scheduling", true, RestEvidence::kCoreEvents},
    {Rule::kMemberWaitsBesidePlaceholder, "P6", "member-waits-beside-placeholder",
     "Once a gang is whole, its members take the places of its placeholders.", "user_guide/gang_scheduling", true,
     RestEvidence::kCoreEvents},
    {Rule::kStartedGangHeld, "P6", "started-gang-held", "A gang that has started is not reserved again.", kOurOwnWish,
     false},
    {Rule::kPlaceholderAfterTimeout, "P6", "placeholder-after-timeout",
     "No placeholder is created after its gang's timeout.", kOurOwnWish, false},
    {Rule::kPlaceholderLeftOver, "P6", "placeholder-left-over", "No placeholder outlives its gang's timeout.",
     "design/gang_scheduling", true, RestEvidence::kCoreEvents},
    {Rule::kPriorityPassedOver, "P8", "priority-passed-over",
     "Asks, applications and queues of higher priority are served first.", "user_guide/priorities", false},
    {Rule::kOlderApplicationPassedOver, "P8", "older-application-passed-over",
     "In a `fifo` leaf the oldest application is served first.", "user_guide/sorting_policies", false},
    {Rule::kFairSharePassedOver, "P8", "fair-share-passed-over",
     "Among queues, and in a `fair` leaf, the one that has least of its share is served first.",
     "user_guide/sorting_policies", false},
    {Rule::kBetterNodePassedOver, "P8", "better-node-passed-over",
     "A pod gets the least used node that it fits, or with `binpacking` the most used.", "user_guide/sorting_policies",
     false},
    // It rests on what a scenario says, which no oracle reads, so harness/verdict checks it.
    {Rule::kOutcomeDiffers, "P7", "outcome-differs", "A run ends as its scenario's `outcome` states.", kOurOwnWish,
     false},
});
static_assert(kRuleRows.size() == kRuleCount && RowsAreInOrder(kRuleRows));

constexpr std::string_view NameOfOracle(std::string_view id) {
  for (const OracleInfo& oracle : kOracleTable) {
    if (oracle.id == id) return oracle.name;
  }
  return "";
}
static_assert(std::ranges::none_of(kRuleRows, [](const RuleInfo& rule) { return NameOfOracle(rule.oracle).empty(); }),
              "every rule belongs to an oracle of kOracleTable");

}  // namespace

constinit const std::array<RuleInfo, kRuleCount> kRuleTable = kRuleRows;
constinit const EnumNames<Rule, kRuleCount> kRules = NameRows<Rule>("rule", kRuleRows);

std::string_view OracleNameOf(Rule rule) { return NameOfOracle(InfoOf(rule).oracle); }

std::string PageAddressOf(Rule rule) {
  const std::string_view page = InfoOf(rule).page;
  if (page.empty()) return "";
  return fmt::format("https://github.com/apache/yunikorn-site/blob/master/versioned_docs/version-1.9.0/{}.md", page);
}

std::string LabelOf(Rule rule) {
  return fmt::format("{} ({}: {})", kRules[rule], InfoOf(rule).oracle, OracleNameOf(rule));
}

}  // namespace ykchaos
