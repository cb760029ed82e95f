#include "oracles/promises.h"

#include <algorithm>
#include <array>

namespace ykchaos {
namespace {

struct RulePromise {
  Rule rule;
  std::string_view text;
};

constexpr auto kPromises = std::to_array<RulePromise>({
    {Rule::kVictimNotDeleted, "A pod that is marked as preempted is deleted."},
    {Rule::kVictimNotReleased, "A victim that has ended is gone from the shim and the core."},
    {Rule::kPodLost, "A pending pod has an ask in the core, or is held by its gang."},
    {Rule::kPodEndedWithoutCause, "The scheduler ends only victims, placeholders and the pods of failed applications."},
    {Rule::kRunningPodFailed, "The scheduler does not fail a pod that runs."},
    {Rule::kNodeWithoutBind, "The shim has no node on a pod that was never bound."},
    {Rule::kBoundElsewhere, "The shim has a pod on the node of its bind."},
    {Rule::kUnboundPodAssumed, "No pod stays assumed without being bound."},
    {Rule::kUnknownNode, "The shim assigns pods only to nodes that it knows."},
    {Rule::kAllocationMissing, "The core has an allocation for every pod that is on a node."},
    {Rule::kPhantomAllocation, "Every allocation and ask of the core is a pod in that state."},
    {Rule::kShimCacheStale, "The shim counts on each node the pods that are there."},
    {Rule::kNodeViewStale, "Cluster, shim and core agree on which nodes exist and are schedulable."},
    {Rule::kDoubleCount, "The core counts each pod once."},
    {Rule::kTotalMismatch, "Each total of the core is the sum of its parts."},
    {Rule::kNodeOverCapacity, "No placement takes a node over its capacity."},
    {Rule::kNodeUnsuitable, "A pod is placed only on a node that its selector and tolerations allow."},
    {Rule::kPodRefused, "A pod is bound only where its kubelet has room for it."},
    {Rule::kQueueOverMax, "No placement takes a queue over its max."},
    {Rule::kUserOverLimit, "No placement takes a user or a group over a limit."},
    {Rule::kTooManyApplications, "No application starts in a queue that runs its maxapplications already."},
    {Rule::kPreemptingNotZero, "preemptingResource returns to zero."},
    {Rule::kPreemptorStuck, "An ask that has had pods evicted comes to run, or tries again."},
    {Rule::kFittingAskWaits, "An ask that fits its queues and a node is placed."},
    {Rule::kEvictionStorm, "Preemption comes to an end."},
    {Rule::kSchedulerCrashed, "The scheduler does not crash."},
    {Rule::kSchedulerHung, "The scheduler keeps answering."},
    {Rule::kDataRace, "The scheduler has no data race."},
    {Rule::kAskerOverGuarantee, "An ask preempts only to bring its queue up to a guarantee."},
    {Rule::kAskerMayNotPreempt, "An ask preempts only if its policy, its delay and the partition allow it."},
    {Rule::kVictimOutranksAsker, "No pod is evicted for one of lower rank."},
    {Rule::kVictimInOwnQueue, "No pod is evicted for one of its own queue."},
    {Rule::kVictimOutsideFence, "An ask finds its victims within its preemption fence."},
    {Rule::kVictimExempt, "DaemonSet pods, static pods and queues with preemption disabled are spared."},
    {Rule::kVictimBelowGuarantee, "Preemption takes no queue below its guarantee."},
    {Rule::kNeedlessVictim, "No more pods are evicted than are needed."},
    {Rule::kTooFewVictims, "Pods are evicted only if the ask then fits."},
    {Rule::kProtectedVictimFirst, "Originators and pods that opted out are evicted last."},
    {Rule::kAskStarved, "An ask within its guarantee runs if lawful victims can make room for it."},
    {Rule::kDaemonStarved, "A DaemonSet pod gets its node if lawful victims can make room for it."},
    {Rule::kQuotaPreemptsEarly, "Quota preemption evicts only where it is turned on, and only after its delay."},
    {Rule::kQuotaNotEnforced, "Quota preemption brings a queue down to its lowered max."},
    {Rule::kGangStartedPartly, "A Hard gang starts whole, or not at all."},
    {Rule::kGangOverdue, "A gang starts, falls back or fails within its timeout."},
    {Rule::kMemberWaitsBesidePlaceholder, "Once a gang is whole, its members take the places of its placeholders."},
    {Rule::kStartedGangHeld, "A gang that has started is not reserved again."},
    {Rule::kPlaceholderAfterTimeout, "No placeholder is created after its gang's timeout."},
    {Rule::kPlaceholderLeftOver, "No placeholder outlives its gang's timeout."},
    {Rule::kOutcomeDiffers, "A run ends as its scenario's `outcome` states."},
});

constexpr bool HasEachRuleOnce() {
  std::array<bool, kPromises.size()> is_seen = {};
  for (const RulePromise& promise : kPromises) is_seen.at(static_cast<std::size_t>(promise.rule)) = true;
  return kPromises.size() == kRules.names.size() && std::ranges::find(is_seen, false) == is_seen.end();
}
static_assert(HasEachRuleOnce(), "every rule needs one promise");

}  // namespace

std::string_view PromiseOf(Rule rule) { return std::ranges::find(kPromises, rule, &RulePromise::rule)->text; }

}  // namespace ykchaos
