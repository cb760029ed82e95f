// P4, at rest: a node is not kept empty for an ask that can never run on it.
#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "oracles/checks.h"
#include "oracles/fit.h"
#include "oracles/waiting.h"

namespace ykchaos {
namespace {

// YuniKorn evicts neither a DaemonSet pod nor a foreign one, and nothing says that this one will end.
bool StaysForGood(const Rest& rest, PodId pod) {
  const PodSpec& spec = rest.roster().Spec(pod);
  return (spec.daemon || spec.foreign) && !spec.duration && !rest.cluster.pods[pod].terminating &&
         !rest.replay[pod].marked;
}

// YuniKorn drops a reservation that is two hours old if its ask lacks headroom.
bool HasOutlivedItsTime(const Rest& rest, PodId holder) {
  constexpr Duration kLongestWaitForHeadroom = 2h + 1min;
  const std::vector<Event>& events = rest.replay.history().events;
  const auto made = std::find_if(events.rbegin(), events.rend(), [&](const Event& event) {
    return event.kind == EventKind::kReserved && event.pod == holder;
  });
  return made != events.rend() && rest.at - made->at > kLongestWaitForHeadroom;
}

// Why the ask would not fit even if every pod that can go had gone. Empty if it would.
std::string WhyItNeverFits(const Rest& rest, PodId holder, NodeId node) {
  const Roster& roster = rest.roster();
  const Resources& request = roster.Request(holder);
  if (!roster.MayRunOn(holder, node)) return "the node does not suit it";
  std::vector<PodId> staying;
  std::ranges::copy_if(rest.replay[node].placed, std::back_inserter(staying),
                       [&](PodId pod) { return StaysForGood(rest, pod); });
  Resources taken;
  for (const PodId pod : staying) taken += roster.Request(pod);
  if (const Resources lacking = ExcessOnNode(taken, request, roster.Spec(node).capacity); !lacking.empty()) {
    return fmt::format("the node is short of {} even {}", rest.Describe(lacking),
                       staying.empty() ? "when empty" : "with nothing on it but " + roster.Names(staying));
  }
  if (rest.replay.LeafOf(holder) == nullptr) return "";
  for (const PromisedQueue& queue : PathOf{*rest.replay.LeafOf(holder)}) {
    if (!request.FitsOpen(queue.max) && HasOutlivedItsTime(rest, holder))
      return "it asks for more than the max of " + queue.path;
  }
  return "";
}

// One pod of each group that only a lack of room or a reservation can be keeping from running.
std::vector<PodId> PodsFreeToRun(const Rest& rest) {
  std::vector<PodId> pods;
  std::set<const PodGroup*> seen;
  for (const PodId pod : rest.roster().pods().ids()) {
    const PodGroup* group = rest.roster().pods()[pod].group;
    if (!rest.books.core_pods[pod].pending || seen.contains(group) || !IsFreeToRun(rest, pod)) continue;
    seen.insert(group);
    pods.push_back(pod);
  }
  return pods;
}

}  // namespace

void CheckReservations(const Rest& rest, Violations& found) {
  const Roster& roster = rest.roster();
  std::optional<std::vector<PodId>> waiting;
  for (const NodeId node : roster.nodes().ids()) {
    const std::vector<PodId>& holders = rest.books.core_nodes[node].reservations;
    // An ask that has preempted and still waits breaks preemptor-stuck.
    const auto is_hopeless = [&](PodId holder) {
      return !rest.books.core_pods[holder].triggered && !WhyItNeverFits(rest, holder, node).empty();
    };
    if (holders.empty() || !std::ranges::all_of(holders, is_hopeless)) continue;
    if (!waiting) waiting = PodsFreeToRun(rest);
    const auto blocked = std::ranges::find_if(*waiting, [&](PodId pod) {
      return Usage::AsItIs(rest.replay).Fits(pod, node) && IsOpenTo(rest, pod, node) &&
             std::ranges::count(holders, pod) == 0;
    });
    if (blocked == waiting->end()) continue;
    const PodId holder = holders.front();
    found.push_back(
        {.rule = Rule::kReservationBlocksNode,
         .message = fmt::format("{} fits on {} and waits, because {} has reserved that node and can never run there",
                                roster.Name(*blocked), roster.Name(node), roster.Name(holder)),
         .pods = {*blocked, holder},
         .nodes = {node},
         .details = {fmt::format("{} asks for {}, and {}", roster.Name(holder), rest.Describe(roster.Request(holder)),
                                 WhyItNeverFits(rest, holder, node))}});
  }
}

}  // namespace ykchaos
