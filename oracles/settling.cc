// P4: the system comes to rest, with the scheduler alive and nothing left half done.
#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/text.h"
#include "oracles/checks.h"
#include "oracles/fit.h"
#include "oracles/storm_meter.h"
#include "oracles/waiting.h"

namespace ykchaos {
namespace {

void CheckNothingIsPreempting(const Rest& rest, Violations& found) {
  Violation violation = {Rule::kPreemptingNotZero};
  std::vector<std::string> amounts;
  for (const CoreQueue& queue : rest.books.queues) {
    if (queue.preempting.IsZero()) continue;
    violation.queues.push_back(queue.path);
    amounts.push_back(fmt::format("{} in {}", rest.Describe(queue.preempting), queue.path));
  }
  if (amounts.empty()) return;
  violation.message = "preemptingResource never returns to zero: " + Join(amounts, "; ");
  for (const PodId pod : rest.books.core_pods.ids()) {
    if (rest.books.core_pods[pod].marked) violation.pods.push_back(pod);
  }
  found.push_back(std::move(violation));
}

Violation DescribeStuck(const Rest& rest, PodId pod) {
  const Roster& roster = rest.roster();
  Violation violation = {Rule::kPreemptorStuck, roster.Name(pod) + " has triggered preemption and still waits", {pod}};
  for (const NodeId node : roster.nodes().ids()) {
    if (std::ranges::count(rest.books.core_nodes[node].reservations, pod) == 0) continue;
    const Resources lacking = ExcessOnNode(rest.replay[node].used, roster.Request(pod), roster.Spec(node).capacity);
    violation.message += fmt::format(", on its reserved node {}", roster.Name(node));
    if (!lacking.empty()) violation.message += ", which is short of " + rest.Describe(lacking);
    if (const std::optional<Barrier> barrier = Usage::AsItIs(rest.replay).BarrierOn(pod, node))
      violation.details.push_back(fmt::format("that node is closed to it by {}", kBarriers[*barrier]));
    violation.nodes.push_back(node);
  }
  if (rest.replay.LeafOf(pod) != nullptr) {
    if (const PromisedQueue* full = Usage::AsItIs(rest.replay).FullQueue(pod)) {
      violation.details.push_back(full->path + " is at its max");
    }
  }
  for (const PodId victim : roster.pods().ids()) {
    if (rest.replay[victim].marked_for != pod) continue;
    violation.pods.push_back(victim);
    violation.details.push_back(
        fmt::format("its victim {} is {}", roster.Name(victim), kPodStates[rest.cluster.pods[victim].state]));
  }
  return violation;
}

NodeId FindNodeWithRoom(const Rest& rest, PodId pod) {
  const Usage usage = Usage::AsItIs(rest.replay);
  if (usage.FullQueue(pod) != nullptr) return {};
  for (const NodeId node : rest.roster().nodes().ids()) {
    const std::vector<PodId>& holders = rest.books.core_nodes[node].reservations;
    const bool held_by_another = !holders.empty() && std::ranges::count(holders, pod) == 0;
    if (!held_by_another && usage.NodeHasRoom(pod, node) && IsOpenTo(rest, pod, node) && !usage.BarrierOn(pod, node))
      return node;
  }
  return {};
}

Violation DescribeFitting(const Replay& replay, PodId pod, NodeId node) {
  const Roster& roster = replay.roster();
  return {
      Rule::kFittingAskWaits,
      fmt::format("{} waits, although {} fits {}{}, which has {} free", roster.Name(pod),
                  roster.types().Describe(roster.Request(pod)), replay.LeafOf(pod) != nullptr ? "its queues and " : "",
                  roster.Name(node), roster.types().Describe(roster.Spec(node).capacity - replay[node].used)),
      {pod},
      {node}};
}

}  // namespace

void CheckBreakdown(const Moment& moment, Violations& found) {
  const Event& event = moment.event();
  const std::vector<std::string_view> lines = Split(moment.before.history().notes[event.other], '\n');
  constexpr std::array kRuleOf = {Rule::kSchedulerCrashed, Rule::kSchedulerHung, Rule::kDataRace};
  found.push_back({.rule = kRuleOf[event.detail],
                   .message = std::string(lines.front()),
                   .began = event.at,
                   .details = {lines.begin() + 1, lines.end()}});
}

void CheckForStorm(const History& history, Violations& found) {
  StormMeter meter(history.roster);
  for (const Event& event : history.events) meter.Observe(event);
  if (!meter.IsStorm()) return;
  std::set<std::string> names;
  for (const Event& mark : meter.evictions()) names.insert(history.roster.Name(mark.pod));
  const Event& last = meter.evictions().back();
  found.push_back({.rule = Rule::kEvictionStorm,
                   .message = fmt::format("{} of re-created pods follow each other with no outside cause: {}",
                                          Plural(meter.evictions().size(), "eviction"),
                                          JoinSome(std::vector(names.begin(), names.end()))),
                   .pods = {last.pod, meter.evictions()[meter.evictions().size() - 2].pod},
                   .began = meter.evictions().front().at});
}

void CheckSettled(const Rest& rest, Violations& found) {
  CheckNothingIsPreempting(rest, found);
  std::set<PodId> reserving;
  for (const CoreNode& node : rest.books.core_nodes)
    reserving.insert(node.reservations.begin(), node.reservations.end());
  // The pods of a group are alike. If one fits nowhere then neither does the next, unless it has reserved a node.
  const PodGroup* fits_nowhere = nullptr;
  for (const PodId pod : rest.roster().pods().ids()) {
    const CorePod& ask = rest.books.core_pods[pod];
    if (ask.pending && ask.triggered) found.push_back(DescribeStuck(rest, pod));
    const PodGroup* group = rest.roster().pods()[pod].group;
    if ((group == fits_nowhere && !reserving.contains(pod)) || !IsFreeToRun(rest, pod)) continue;
    const NodeId node = FindNodeWithRoom(rest, pod);
    if (!node) {
      fits_nowhere = group;
      continue;
    }
    found.push_back(DescribeFitting(rest.replay, pod, node));
  }
}

void CheckNoPodWaitsBesideRoom(const Replay& replay, Violations& found) {
  const Roster& roster = replay.roster();
  const ClusterState& cluster = replay.cluster();
  const Usage usage = Usage::AsItIs(replay);
  // A pod of a gang may rightly wait for the others, and so may the other pods of its application.
  std::set<AppId> gangs;
  for (const PodId pod : roster.pods().ids()) {
    if (roster.Spec(pod).gang) gangs.insert(roster.AppOf(pod));
  }
  // The pods of a group are alike, so the first that waits is judged for all.
  std::set<const PodGroup*> judged;
  for (const PodId pod : roster.pods().ids()) {
    if (!cluster.pods[pod].Waits() || roster.Spec(pod).foreign || gangs.contains(roster.AppOf(pod))) continue;
    if (!judged.insert(roster.pods()[pod].group).second) continue;
    for (const NodeId node : roster.nodes().ids()) {
      const bool is_open = cluster.nodes[node].exists && !cluster.nodes[node].cordoned && roster.MayRunOn(pod, node);
      if (!is_open || !usage.FitsNode(pod, node)) continue;
      found.push_back(DescribeFitting(replay, pod, node));
      break;
    }
  }
}

}  // namespace ykchaos
