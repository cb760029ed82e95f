// P5, at rest: an ask within its queue's guarantee is starved if preemption could make room for it. The proof is a
// "witness": a node, and victims on it that the laws of preemption allow.
#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "oracles/checks.h"
#include "oracles/fit.h"
#include "oracles/waiting.h"
#include "oracles/witness.h"

namespace ykchaos {
namespace {

bool MayPreemptByNow(const Rest& rest, PodId pod) {
  const PodSpec& spec = rest.roster().Spec(pod);
  return spec.may_preempt && !spec.daemon && rest.replay.config().preemption_enabled &&
         rest.at - rest.cluster.pods[pod].created > rest.replay.LeafOf(pod)->settings.preemption_delay;
}

// Returns the victims. The list is empty if the node has room already, and all that keeps the ask away is the
// reservation of an ask that has not preempted.
std::optional<std::vector<PodId>> FindWitnessOn(const Rest& rest, PodId asker, const PromisedQueue& guarantee,
                                                NodeId node) {
  const Replay& replay = rest.replay;
  bool held_by_another = false;
  for (const PodId holder : rest.books.core_nodes[node].reservations) {
    if (rest.books.core_pods[holder].triggered || rest.roster().Spec(holder).daemon) return std::nullopt;
    held_by_another = holder != asker;
  }
  if (Usage::OnceSettled(replay).Fits(asker, node)) {
    return held_by_another && Usage::AsItIs(replay).Fits(asker, node) ? std::optional(std::vector<PodId>())
                                                                      : std::nullopt;
  }

  return FindVictimsOn(replay, asker, node, LawfulVictimsOn(replay, asker, guarantee, node));
}

bool AskAlike(const Rest& rest, PodId left, PodId right) {
  const auto what_counts = [&](PodId pod) {
    const PodSpec& spec = rest.roster().Spec(pod);
    return std::tuple_cat(std::tie(spec.priority, spec.request), spec.NodeConstraints());
  };
  return rest.replay.LeafOf(left) == rest.replay.LeafOf(right) && what_counts(left) == what_counts(right);
}

std::optional<Violation> FindWitness(const Rest& rest, PodId pod) {
  const PromisedQueue* guarantee = GuaranteeWithRoomFor(rest.replay, pod);
  if (guarantee == nullptr) return std::nullopt;
  const Roster& roster = rest.roster();
  for (const NodeId node : roster.nodes().ids()) {
    if (!IsOpenTo(rest, pod, node)) continue;
    const std::optional<std::vector<PodId>> victims = FindWitnessOn(rest, pod, *guarantee, node);
    if (!victims) continue;
    const std::string witness =
        victims->empty()
            ? fmt::format("{} has room, and is held only by the ordinary reservation of {}", roster.Name(node),
                          roster.Names(rest.books.core_nodes[node].reservations))
            : fmt::format("evicting {} from {} is lawful and makes room", roster.Names(*victims), roster.Name(node));
    return Violation{
        .rule = Rule::kAskStarved,
        .message = fmt::format("{} waits for {}, although {} uses {} and is guaranteed {}", roster.Name(pod),
                               rest.Describe(roster.Request(pod)), guarantee->path,
                               rest.Describe(rest.replay[*guarantee].placed), rest.Describe(guarantee->guaranteed)),
        .pods = {pod},
        .nodes = {node},
        .queues = {guarantee->path},
        .details = {"witness: " + witness}};
  }
  return std::nullopt;
}

// Guarantees, fences and delays do not bind a DaemonSet pod. It may rightly wait while one of its queues is at its max.
// The manual promises to free resources for it, and says nothing of ports or affinity.
void CheckDaemon(const Rest& rest, PodId pod, Violations& found) {
  const Replay& replay = rest.replay;
  const Roster& roster = rest.roster();
  const NodeId node = roster.pods()[pod].OwnNode();
  const Usage usage = Usage::OnceSettled(replay);
  if (!node || !IsOpenTo(rest, pod, node) || usage.NodeHasRoom(pod, node) || usage.BarrierOn(pod, node) ||
      usage.FullQueue(pod) != nullptr || Usage::AsItIs(replay).FullQueue(pod) != nullptr)
    return;
  std::vector<PodId> victims;
  std::ranges::copy_if(replay[node].placed, std::back_inserter(victims), [&](PodId other) {
    return IsEvictable(replay, other) && roster.Spec(other).priority <= roster.Spec(pod).priority;
  });
  if (!Usage::OnceSettled(replay, victims).FitsNode(pod, node)) return;
  DropNeedlessVictims(replay, pod, node, victims);
  found.push_back({.rule = Rule::kDaemonStarved,
                   .message = fmt::format("the DaemonSet pod {} waits for {} on {}, and evicts nobody",
                                          roster.Name(pod), rest.Describe(roster.Request(pod)), roster.Name(node)),
                   .pods = {pod},
                   .nodes = {node},
                   .details = {fmt::format("witness: evicting {} is lawful and makes room", roster.Names(victims))}});
}

}  // namespace

void CheckStarvation(const Rest& rest, Violations& found) {
  // The pods of a group are alike, so only the first is judged.
  std::set<const PodGroup*> judged;
  std::vector<PodId> without_witness;
  for (const PodId pod : rest.roster().pods().ids()) {
    if (rest.roster().Spec(pod).daemon && IsFreeToRun(rest, pod)) CheckDaemon(rest, pod, found);
    const PodGroup* group = rest.roster().pods()[pod].group;
    if (!rest.books.core_pods[pod].pending || judged.contains(group) || !IsFreeToRun(rest, pod) ||
        !MayPreemptByNow(rest, pod))
      continue;
    judged.insert(group);
    if (std::ranges::any_of(without_witness, [&](PodId other) { return AskAlike(rest, pod, other); })) continue;
    if (std::optional<Violation> violation = FindWitness(rest, pod)) {
      found.push_back(std::move(*violation));
    } else {
      without_witness.push_back(pod);
    }
  }
}

}  // namespace ykchaos
