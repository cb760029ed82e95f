#include "harness/operator/audit/certainty.h"

#include <algorithm>
#include <set>
#include <span>

#include <fmt/core.h>

#include "core/model/preemption.h"
#include "harness/operator/audit/holds.h"
#include "harness/operator/audit/reasons.h"

namespace ykchaos {
namespace {

constexpr Duration kLongestPassage = 30s;

}  // namespace

CertaintyJudge::CertaintyJudge(const ClusterDump& dump, const ClusterFacts& facts, const Reconstruction& state)
    : dump_(dump), facts_(facts), state_(state) {
  for (const PodId id : state.history.roster.pods().ids()) {
    const PodFacts& pod = Facts(id);
    last_change_ = std::max({last_change_, pod.created, pod.bound == kNever ? 0s : pod.bound});
    if (pod.is_allocated && pod.entry->is_marked)
      victims_ = std::max(victims_.value_or(Certainty::kNone), OfVictim(id));
  }
}

Certainty CertaintyJudge::OfAge(Time since) const {
  const Duration age = dump_.taken - std::max(since, dump_.scheduler_started);
  if (age < kUsualPassage) return Certainty::kUnderWay;
  return age < kLongestPassage ? Certainty::kSuspected : Certainty::kFirm;
}

// Only the API server knows whether a pod is terminating. A delete takes milliseconds, so a later list has seen it.
Certainty CertaintyJudge::OfVictim(PodId id) const {
  const PodFacts& pod = Facts(id);
  if (!pod.IsLive()) return Certainty::kUnderWay;
  if (pod.object != nullptr && pod.object->is_terminating) return Certainty::kNone;
  return pod.is_covered_by_list && !facts_.list_is_older ? Certainty::kFirm : Certainty::kSuspected;
}

Certainty CertaintyJudge::OfAskerThatWaits(const Violation& violation) const {
  if (!Facts(violation.pods[0]).IsLive() || !Facts(violation.pods[0]).node.empty()) return Certainty::kUnderWay;
  std::optional<Certainty> own;
  for (const PodId victim : std::span(violation.pods).subspan(1))
    own = std::max(own.value_or(Certainty::kNone), OfVictim(victim));
  if (own) return *own;
  if (violation.nodes.empty() || !state_.snapshot.scheduler) return victims_.value_or(Certainty::kSuspected);
  const CoreNode& node = state_.snapshot.scheduler->core_nodes[violation.nodes[0]];
  const auto is_marked = [&](PodId pod) {
    return state_.snapshot.scheduler && state_.snapshot.scheduler->core_pods[pod].marked;
  };
  // Several DaemonSet pods can wait on one node, each for victims of its own.
  if (std::ranges::any_of(node.allocations, is_marked)) return victims_.value_or(Certainty::kNone);
  if (!Facts(violation.pods[0]).Request().FitsStrict(node.available)) return Certainty::kFirm;
  // The node has room. So the ask is about to be placed, or waits for headroom that victims elsewhere may yet free.
  return victims_.value_or(violation.details.empty() ? Certainty::kUnderWay : Certainty::kFirm);
}

// The dump and the pod list disagree about a pod. That may be only because it changed between the two reads.
Certainty CertaintyJudge::OfStaleEntry(PodId id) const {
  const PodFacts& pod = Facts(id);
  if (HoldOn(pod, dump_) == Hold::kVolumeBinding) return Certainty::kNone;
  if (pod.IsLive()) {
    if (!pod.node.empty()) return std::min(OfAge(pod.bound), Certainty::kSuspected);
    // With neither an ask nor an allocation, no bind is under way.
    if (!pod.is_ask && !pod.is_allocated) return OfAge(pod.created);
    return pod.is_covered_by_list && !facts_.list_is_older ? std::min(OfAge(pod.created), Certainty::kSuspected)
                                                           : Certainty::kUnderWay;
  }
  if (pod.IsPlaceholder() || (pod.entry != nullptr && pod.entry->is_marked)) return Certainty::kUnderWay;
  if (pod.object != nullptr && pod.object->ended != kNever) return OfAge(pod.object->ended);
  return Certainty::kSuspected;
}

Certainty CertaintyJudge::OfLostPod(PodId id) const {
  const PodFacts& pod = Facts(id);
  const Hold hold = HoldOn(pod, dump_);
  if (hold != Hold::kNone) return hold == Hold::kGatesLifted ? Certainty::kUnderWay : Certainty::kNone;
  // If the shim does not have the pod either, it may have been deleted after the list was fetched.
  return pod.cached == nullptr && dump_.cache ? std::min(OfAge(pod.created), Certainty::kSuspected)
                                              : OfAge(pod.created);
}

Certainty CertaintyJudge::OfMissing(Violation& violation) const {
  const auto certainty_of = [&](PodId id) {
    const PodFacts& pod = Facts(id);
    // If neither the core nor the shim has the pod, it may have ended after the list was fetched.
    if (pod.cached == nullptr && dump_.cache) return std::min(OfAge(pod.bound), Certainty::kSuspected);
    // The core allocates a pod before it is bound. So if this scheduler process bound the pod, the core once had it.
    const bool was_booked = pod.IsOurs() && pod.bound > std::max(pod.created, dump_.scheduler_started);
    return was_booked && pod.bound + 2s < dump_.taken ? Certainty::kFirm : OfAge(pod.bound);
  };
  Certainty highest = Certainty::kUnderWay;
  for (const PodId pod : violation.pods) highest = std::max(highest, certainty_of(pod));
  std::erase_if(violation.pods,
                [&](PodId pod) { return certainty_of(pod) < std::min(highest, Certainty::kSuspected); });
  const Roster& roster = state_.history.roster;
  Resources unbooked;
  std::set<NodeId> nodes;
  for (const PodId pod : violation.pods) {
    unbooked += roster.Request(pod);
    nodes.insert(state_.snapshot.cluster.pods[pod].node);
  }
  violation.message = fmt::format("the core has forgotten {} on {}, and takes {} for free that is in use",
                                  Plural(violation.pods.size(), "pod"), Plural(nodes.size(), "node"),
                                  roster.types().Describe(unbooked));
  violation.details = {"missing: " + roster.Names(violation.pods)};
  violation.nodes.assign(nodes.begin(), nodes.end());
  return highest;
}

Certainty CertaintyJudge::OfWait(const Violation& violation) const {
  const PodFacts& pod = Facts(violation.pods[0]);
  const bool may_have_other_reasons = pod.object == nullptr || !pod.object->traits->unmodelled.empty() ||
                                      !UnmodelledRefusals(pod).empty() || pod.HasGuessedTolerations();
  if (may_have_other_reasons || victims_.value_or(Certainty::kFirm) < Certainty::kFirm) return Certainty::kNone;
  // The cache does not have the init containers of foreign pods, so the core's own figure must agree.
  if (violation.rule == Rule::kFittingAskWaits && state_.snapshot.scheduler &&
      !pod.Request().FitsStrict(state_.snapshot.scheduler->core_nodes[violation.nodes[0]].available))
    return Certainty::kNone;
  // An ask tries to preempt only every 15 s, and the dump does not show when a pod last ended.
  const Duration grace = violation.rule == Rule::kAskStarved ? kPreemptionGap : 0s;
  return std::min(
      {OfAge(pod.created + grace), std::max(OfAge(last_change_ + grace), Certainty::kUnderWay), Certainty::kSuspected});
}

Certainty CertaintyJudge::OfGang(const Violation& violation) const {
  Certainty least = Certainty::kFirm;
  for (const PodId id : violation.pods)
    least = std::min(least, OfAge(Facts(id).bound == kNever ? Facts(id).created : Facts(id).bound));
  return least;
}

Certainty CertaintyJudge::Weigh(Violation& violation) const {
  switch (violation.rule) {
    case Rule::kVictimNotDeleted:
      return OfVictim(violation.pods[0]);
    case Rule::kVictimNotReleased:
      return Certainty::kUnderWay;
    case Rule::kPreemptingNotZero:
      return victims_.value_or(Certainty::kSuspected);
    case Rule::kPreemptorStuck:
      return OfAskerThatWaits(violation);
    case Rule::kPodLost:
      return OfLostPod(violation.pods[0]);
    case Rule::kNodeWithoutBind:
    case Rule::kUnboundPodAssumed:
    case Rule::kPhantomAllocation:
    case Rule::kShimCacheStale:
      return OfStaleEntry(violation.pods[0]);
    case Rule::kAllocationMissing:
      return OfMissing(violation);
    case Rule::kFittingAskWaits:
    case Rule::kAskStarved:
    case Rule::kDaemonStarved:
      return OfWait(violation);
    case Rule::kReservationBlocksNode:
      return Facts(violation.pods[1]).HasGuessedTolerations() ? Certainty::kNone : OfWait(violation);
    case Rule::kGangOverdue:
    case Rule::kMemberWaitsBesidePlaceholder:
    case Rule::kPlaceholderLeftOver:
      return OfGang(violation);
    // A dump does not show whether a gang was ever whole.
    case Rule::kGangStartedPartly:
      return Certainty::kNone;
    case Rule::kTotalMismatch:
      if (!dump_.lists_foreign_pods && violation.message.starts_with("occupied")) return Certainty::kNone;
      [[fallthrough]];
    default:
      // The parts of a dump are read one after another, so books that are changing do not add up.
      return dump_.taken - last_change_ < 2s || victims_.value_or(Certainty::kNone) == Certainty::kUnderWay
                 ? Certainty::kUnderWay
                 : Certainty::kSuspected;
  }
}

}  // namespace ykchaos
