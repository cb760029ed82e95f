#include "oracles/promises.h"

namespace ykchaos {

std::string_view PromiseOf(Rule rule) {
  switch (rule) {
    case Rule::kVictimNotDeleted:
      return "A pod that is marked as preempted is deleted.";
    case Rule::kVictimNotReleased:
      return "A victim that has ended is gone from the shim and the core.";
    case Rule::kPodLost:
      return "A pending pod has an ask in the core, or is held by its gang.";
    case Rule::kPodEndedWithoutCause:
      return "The scheduler ends only victims, placeholders and the pods of failed applications.";
    case Rule::kRunningPodFailed:
      return "The scheduler does not fail a pod that runs.";
    case Rule::kNodeWithoutBind:
      return "The shim has no node on a pod that was never bound.";
    case Rule::kBoundElsewhere:
      return "The shim has a pod on the node of its bind.";
    case Rule::kUnboundPodAssumed:
      return "No pod stays assumed without being bound.";
    case Rule::kUnknownNode:
      return "The shim assigns pods only to nodes that it knows.";
    case Rule::kAllocationMissing:
      return "The core has an allocation for every pod that is on a node.";
    case Rule::kPhantomAllocation:
      return "Every allocation and ask of the core is a pod in that state.";
    case Rule::kShimCacheStale:
      return "The shim counts on each node the pods that are there.";
    case Rule::kNodeViewStale:
      return "Cluster, shim and core agree on which nodes exist and are schedulable.";
    case Rule::kDoubleCount:
      return "The core counts each pod once.";
    case Rule::kTotalMismatch:
      return "Each total of the core is the sum of its parts.";
    case Rule::kNodeOverCapacity:
      return "No placement takes a node over its capacity.";
    case Rule::kNodeUnsuitable:
      return "A pod is placed only on a node that its selector and tolerations allow.";
    case Rule::kPodRefused:
      return "A pod is bound only where its kubelet has room for it.";
    case Rule::kQueueOverMax:
      return "No placement takes a queue over its max.";
    case Rule::kUserOverLimit:
      return "No placement takes a user or a group over a limit.";
    case Rule::kTooManyApplications:
      return "No application starts in a queue that runs its maxapplications already.";
    case Rule::kPreemptingNotZero:
      return "preemptingResource returns to zero.";
    case Rule::kPreemptorStuck:
      return "An ask that has had pods evicted comes to run, or tries again.";
    case Rule::kFittingAskWaits:
      return "An ask that fits its queues and a node is placed.";
    case Rule::kEvictionStorm:
      return "Preemption comes to an end.";
    case Rule::kSchedulerCrashed:
      return "The scheduler does not crash.";
    case Rule::kSchedulerHung:
      return "The scheduler keeps answering.";
    case Rule::kDataRace:
      return "The scheduler has no data race.";
    case Rule::kAskerOverGuarantee:
      return "An ask preempts only to bring its queue up to a guarantee.";
    case Rule::kAskerMayNotPreempt:
      return "An ask preempts only if its policy, its delay and the partition allow it.";
    case Rule::kVictimOutranksAsker:
      return "No pod is evicted for one of lower rank.";
    case Rule::kVictimInOwnQueue:
      return "No pod is evicted for one of its own queue.";
    case Rule::kVictimOutsideFence:
      return "An ask finds its victims within its preemption fence.";
    case Rule::kVictimExempt:
      return "DaemonSet pods, static pods and queues with preemption disabled are spared.";
    case Rule::kVictimBelowGuarantee:
      return "Preemption takes no queue below its guarantee.";
    case Rule::kNeedlessVictim:
      return "No more pods are evicted than are needed.";
    case Rule::kTooFewVictims:
      return "Pods are evicted only if the ask then fits.";
    case Rule::kProtectedVictimFirst:
      return "Originators and pods that opted out are evicted last.";
    case Rule::kAskStarved:
      return "An ask within its guarantee runs if lawful victims can make room for it.";
    case Rule::kDaemonStarved:
      return "A DaemonSet pod gets its node if lawful victims can make room for it.";
    case Rule::kQuotaPreemptsEarly:
      return "Quota preemption evicts only where it is turned on, and only after its delay.";
    case Rule::kQuotaNotEnforced:
      return "Quota preemption brings a queue down to its lowered max.";
    case Rule::kGangStartedPartly:
      return "A Hard gang starts whole, or not at all.";
    case Rule::kGangOverdue:
      return "A gang starts, falls back or fails within its timeout.";
    case Rule::kMemberWaitsBesidePlaceholder:
      return "Once a gang is whole, its members take the places of its placeholders.";
    case Rule::kStartedGangHeld:
      return "A gang that has started is not reserved again.";
    case Rule::kPlaceholderAfterTimeout:
      return "No placeholder is created after its gang's timeout.";
    case Rule::kPlaceholderLeftOver:
      return "No placeholder outlives its gang's timeout.";
    case Rule::kOutcomeDiffers:
      return "A run ends as its scenario's `outcome` states.";
  }
  return "";
}

}  // namespace ykchaos
