#include "oracles/witness.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "oracles/fit.h"
#include "oracles/victim_rights.h"

namespace ykchaos {
namespace {

std::optional<std::vector<PodId>> TakeGreedily(const Replay& replay, PodId asker, NodeId node,
                                               const std::vector<PodId>& candidates) {
  std::vector<PodId> victims;
  for (const PodId candidate : candidates) {
    victims.push_back(candidate);
    if (!KeepsEveryGuarantee(replay, replay.LeafOf(asker), victims)) {
      victims.pop_back();
    } else if (Usage::OnceSettled(replay, victims).Fits(asker, node)) {
      DropNeedlessVictims(replay, asker, node, victims);
      return victims;
    }
  }
  return std::nullopt;
}

}  // namespace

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

bool IsEvictable(const Replay& replay, PodId pod) {
  const PodTrace& trace = replay[pod];
  const PodSpec& spec = replay.roster().Spec(pod);
  return trace.booked && trace.placed_on && trace.leaf != nullptr && !trace.marked && !spec.daemon && !spec.placeholder;
}

bool KeepsEveryGuarantee(const Replay& replay, const PromisedQueue* asker_leaf, const std::vector<PodId>& victims) {
  const PodId last = victims.back();
  const Usage after = Usage::OnceSettled(replay, victims);
  for (const PromisedQueue& queue : PathOf{*replay.LeafOf(last)}) {
    if (asker_leaf != nullptr && queue.Holds(*asker_leaf)) break;
    if (queue.guaranteed.empty()) continue;
    const Resources used = after.Of(queue);
    for (const ResourceType type : queue.guaranteed.types() & replay.roster().Request(last).PositiveTypes()) {
      if (used[type] < queue.guaranteed[type]) return false;
    }
  }
  return true;
}

std::vector<PodId> LawfulVictimsOn(const Replay& replay, PodId asker, const PromisedQueue& guarantee, NodeId node) {
  std::vector<PodId> lawful;
  std::ranges::copy_if(replay[node].placed, std::back_inserter(lawful), [&](PodId pod) {
    const PodTrace& trace = replay[pod];
    return trace.leaf != nullptr && !trace.marked && !guarantee.Holds(*trace.leaf) && !BarringLaw(replay, asker, pod) &&
           !IsDrawnTo(replay.roster().Spec(asker), replay.roster().Spec(pod));
  });
  return lawful;
}

void DropNeedlessVictims(const Replay& replay, PodId asker, NodeId node, std::vector<PodId>& victims) {
  for (const PodId victim : std::vector(victims)) {
    std::erase(victims, victim);
    if (!Usage::OnceSettled(replay, victims).Fits(asker, node)) victims.push_back(victim);
  }
}

std::optional<std::vector<PodId>> FindVictimsOn(const Replay& replay, PodId asker, NodeId node,
                                                std::vector<PodId> candidates) {
  std::ranges::stable_sort(candidates, {}, [&](PodId pod) {
    return std::pair(replay.roster().Request(pod)[kVcore], replay.roster().Request(pod)[kMemory]);
  });
  if (auto victims = TakeGreedily(replay, asker, node, candidates)) return victims;
  std::ranges::reverse(candidates);
  return TakeGreedily(replay, asker, node, candidates);
}

}  // namespace ykchaos
