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
#include "oracles/victim_rights.h"
#include "oracles/waiting.h"

namespace ykchaos {
namespace {

// The lowest guarantee on the pod's path, if it names something that the pod uses and has room for it.
const PromisedQueue* GuaranteeWithRoomFor(const Replay& replay, PodId pod) {
  const Resources& request = replay.roster().Request(pod);
  for (const PromisedQueue& queue : PathOf{*replay.LeafOf(pod)}) {
    if (queue.guaranteed.empty()) continue;
    const bool applies = !(request.PositiveTypes() & queue.guaranteed.types()).empty();
    const Resources left = queue.guaranteed - Usage::OnceSettled(replay).Of(queue);
    for (const ResourceType type : request.types() & queue.guaranteed.types()) {
      if (request[type] > left[type]) return nullptr;
    }
    return applies ? &queue : nullptr;
  }
  return nullptr;
}

bool MayPreemptByNow(const Rest& rest, PodId pod) {
  const PodSpec& spec = rest.roster().Spec(pod);
  return spec.may_preempt && !spec.daemon && rest.replay.config().preemption_enabled &&
         rest.at - rest.cluster.pods[pod].created > rest.replay.LeafOf(pod)->settings.preemption_delay;
}

// The rule victim-below-guarantee is content if a queue keeps its guarantee on one resource type. A witness must be
// beyond doubt, so here it must keep it on all.
bool KeepsEveryGuarantee(const Replay& replay, PodId asker, const std::vector<PodId>& victims) {
  const PodId last = victims.back();
  const Usage after = Usage::OnceSettled(replay, victims);
  for (const PromisedQueue& queue : PathOf{*replay.LeafOf(last)}) {
    if (queue.Holds(*replay.LeafOf(asker))) break;
    const Resources used = after.Of(queue);
    for (const ResourceType type : queue.guaranteed.types() & replay.roster().Request(last).PositiveTypes()) {
      if (used[type] < queue.guaranteed[type]) return false;
    }
  }
  return true;
}

std::optional<std::vector<PodId>> TakeGreedily(const Replay& replay, PodId asker, NodeId node,
                                               const std::vector<PodId>& candidates) {
  std::vector<PodId> victims;
  for (const PodId candidate : candidates) {
    victims.push_back(candidate);
    if (!KeepsEveryGuarantee(replay, asker, victims)) {
      victims.pop_back();
    } else if (Usage::OnceSettled(replay, victims).Fits(asker, node)) {
      for (const PodId victim : std::vector(victims)) {
        std::erase(victims, victim);
        if (!Usage::OnceSettled(replay, victims).Fits(asker, node)) victims.push_back(victim);
      }
      return victims;
    }
  }
  return std::nullopt;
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

  std::vector<PodId> candidates;
  std::ranges::copy_if(replay[node].placed, std::back_inserter(candidates), [&](PodId pod) {
    const PodTrace& trace = replay[pod];
    return trace.leaf != nullptr && !trace.marked && !guarantee.Holds(*trace.leaf) && !BarringLaw(replay, asker, pod);
  });
  std::ranges::stable_sort(candidates, {}, [&](PodId pod) {
    return std::pair(rest.roster().Request(pod)[kVcore], rest.roster().Request(pod)[kMemory]);
  });
  if (auto victims = TakeGreedily(replay, asker, node, candidates)) return victims;
  std::ranges::reverse(candidates);
  return TakeGreedily(replay, asker, node, candidates);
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

}  // namespace

void CheckStarvation(const Rest& rest, Violations& found) {
  // The pods of a group are alike, so only the first is judged.
  std::set<const PodGroup*> judged;
  std::vector<PodId> without_witness;
  for (const PodId pod : rest.roster().pods().ids()) {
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
