// Why a pod waits, for its owner.
#include <algorithm>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "oracles/checks.h"
#include "oracles/fit.h"
#include "oracles/waiting.h"

namespace ykchaos {
namespace {

std::string WhyItCannotPreempt(const Rest& rest, PodId pod) {
  const PodSpec& spec = rest.roster().Spec(pod);
  const PromisedQueue& leaf = *rest.replay.LeafOf(pod);
  if (spec.daemon) return "Too few pods on its node may be evicted for it";
  if (!rest.replay.config().preemption_enabled) return "The partition has preemption disabled";
  if (!spec.may_preempt) return "Its preemptionPolicy is Never";
  for (const PromisedQueue& queue : PathOf{leaf}) {
    if (queue.guaranteed.empty()) continue;
    const Resources used = Usage::OnceSettled(rest.replay).Of(queue);
    if (!Excess(used, spec.request, queue.guaranteed).empty()) {
      return fmt::format("It may not preempt, since it would take {} above its guarantee of {}", queue.path,
                         rest.Describe(queue.guaranteed));
    }
    if (rest.at - rest.cluster.pods[pod].created <= leaf.settings.preemption_delay) {
      return fmt::format("It is within the guarantee of {}, and may preempt once it has waited {}", queue.path,
                         FormatDuration(leaf.settings.preemption_delay));
    }
    return fmt::format("It is within the guarantee of {}, and the scheduler has found no victims for it yet",
                       queue.path);
  }
  return "It can never preempt, since no queue on its path has a guarantee (YUNIKORN-1951)";
}

std::string WhyNoNodeTakesIt(const Rest& rest, PodId pod) {
  const Roster& roster = rest.roster();
  const Usage usage = Usage::AsItIs(rest.replay);
  bool is_any_open = false;
  bool is_any_large_enough = false;
  NodeId reserved;
  for (const NodeId node : roster.nodes().ids()) {
    if (!IsOpenTo(rest, pod, node)) continue;
    is_any_open = true;
    if (!roster.Request(pod).FitsStrict(roster.Spec(node).capacity)) continue;
    is_any_large_enough = true;
    if (!usage.NodeHasRoom(pod, node)) continue;
    const std::vector<PodId>& holders = rest.books.core_nodes[node].reservations;
    if (holders.empty() || holders[0] == pod)
      return roster.Name(node) + " has room for it, and it has not been placed there yet";
    reserved = node;
  }
  if (!is_any_open) return "no schedulable node suits its selector and tolerations";
  const std::string request = rest.Describe(roster.Request(pod));
  if (!is_any_large_enough) return "no node is large enough for " + request;
  if (reserved)
    return fmt::format("{} has room for it, but is reserved for {}. {}", roster.Name(reserved),
                       roster.Names(rest.books.core_nodes[reserved].reservations), WhyItCannotPreempt(rest, pod));
  return fmt::format("no node has {} free. {}", request, WhyItCannotPreempt(rest, pod));
}

}  // namespace

std::string WhyItWaits(const Rest& rest, PodId pod) {
  const CorePod& ask = rest.books.core_pods[pod];
  if (ask.allocated_on)
    return fmt::format("the core has placed it on {}, and it has not been bound", rest.roster().Name(ask.allocated_on));
  if (WaitsForItsGang(rest, pod))
    return "its gang holds it back until every placeholder is placed and it can take the place of one";
  if (!ask.pending || rest.replay.LeafOf(pod) == nullptr) return "the core has no ask for it";
  if (ask.triggered) {
    const NodeId node = rest.replay[pod].promised_node;
    const bool has_victims =
        node && std::ranges::any_of(rest.replay[node].placed, [&](PodId other) { return rest.replay[other].marked; });
    if (has_victims)
      return fmt::format("it has preempted, and waits for its victims on {} to go", rest.roster().Name(node));
    return "it has preempted once and still has no room, and an ask never preempts twice";
  }
  if (MayBeHeldByApplicationLimit(rest, pod))
    return "its application waits for another to end, because of maxapplications";
  if (std::string limit = BrokenUserLimit(rest.replay, pod); !limit.empty()) return limit;
  if (const PromisedQueue* full = Usage::AsItIs(rest.replay).FullQueue(pod)) {
    return fmt::format("it would take {} above its max of {}. {}", full->path, rest.Describe(full->max),
                       WhyItCannotPreempt(rest, pod));
  }
  return WhyNoNodeTakesIt(rest, pod);
}

}  // namespace ykchaos
