#include "oracles/fit.h"

#include <algorithm>

#include <fmt/core.h>

namespace ykchaos {
namespace {

Resources ExcessOn(TypeSet types, const Resources& used, const Resources& request, const Resources& limit) {
  Resources excess;
  for (const ResourceType type : types) {
    const std::int64_t left = limit[type] - used[type];
    if (request[type] > left) excess.Set(type, request[type] - left);
  }
  return excess;
}

template <typename Counts>
Resources PlacedUnder(const Replay& replay, const PromisedQueue& queue, bool with_promised, const Counts& counts) {
  Resources used;
  for (const PodId pod : replay.roster().pods().ids()) {
    const PodTrace& trace = replay[pod];
    const bool is_charged = trace.placed_on || (with_promised && trace.promised_node);
    if (is_charged && trace.leaf != nullptr && queue.Holds(*trace.leaf) && counts(pod)) {
      used += replay.roster().Request(pod);
    }
  }
  return used;
}

}  // namespace

Resources Excess(const Resources& used, const Resources& request, const Resources& limit) {
  return ExcessOn(request.PositiveTypes() & limit.types(), used, request, limit);
}

Resources ExcessOnNode(const Resources& used, const Resources& request, const Resources& capacity) {
  return ExcessOn(request.PositiveTypes(), used, request, capacity);
}

Resources Usage::Of(NodeId node) const {
  const NodeTrace& trace = replay_[node];
  Resources used = trace.used;
  if (!settled_) return used;
  for (const PodId pod : trace.placed) {
    if (replay_[pod].marked) used -= replay_.roster().Request(pod);
  }
  for (const PodId pod : trace.promised) used += replay_.roster().Request(pod);
  for (const PodId pod : victims_) {
    if (replay_[pod].placed_on == node && !replay_[pod].marked) used -= replay_.roster().Request(pod);
  }
  return used;
}

Resources Usage::Of(const PromisedQueue& queue) const {
  const QueueTrace& trace = replay_[queue];
  Resources used = trace.placed;
  if (!settled_) return used;
  used -= trace.marked;
  used += trace.promised;
  for (const PodId pod : victims_) {
    const PodTrace& victim = replay_[pod];
    if (victim.placed_on && !victim.marked && victim.leaf != nullptr && queue.Holds(*victim.leaf)) {
      used -= replay_.roster().Request(pod);
    }
  }
  return used;
}

bool Usage::NodeHasRoom(PodId pod, NodeId node) const {
  return ExcessOnNode(Of(node), replay_.roster().Request(pod), replay_.roster().Spec(node).capacity).empty();
}

bool Usage::IsNeighbour(PodId other, PodId pod) const {
  const PodTrace& trace = replay_[other];
  if (other == pod || !trace.placed_on || !replay_.cluster().pods[other].IsLive() ||
      !replay_.cluster().nodes[trace.placed_on].exists)
    return false;
  return !settled_ || (!trace.marked && std::ranges::count(victims_, other) == 0);
}

const Neighbourhood& Usage::NeighbourhoodOf(PodId pod) const {
  if (neighbourhood_ && neighbourhood_of_ == pod) return *neighbourhood_;
  const Roster& roster = replay_.roster();
  const PodRelations& relations = roster.Spec(pod).relations;
  neighbourhood_of_ = pod;
  Neighbourhood& around = neighbourhood_.emplace(roster.Spec(pod));
  if (!relations.spread.empty()) {
    for (const NodeId node : roster.nodes().ids()) {
      if (replay_.cluster().nodes[node].exists) around.AddNode(roster.Named(node));
    }
  }
  const auto add = [&](PodId other) {
    if (!IsNeighbour(other, pod)) return;
    around.AddPod(roster.Spec(other), roster.Named(replay_[other].placed_on),
                  replay_.cluster().pods[other].terminating);
  };
  if (relations.SelectsUnlabelledPods()) {
    for (const PodId other : roster.pods().ids()) add(other);
  } else {
    std::ranges::for_each(replay_.related(), add);
  }
  return around;
}

std::optional<Barrier> Usage::BarrierOn(PodId pod, NodeId node) const {
  const Roster& roster = replay_.roster();
  const PodSpec& spec = roster.Spec(pod);
  const auto has_its_port = [&](PodId other) {
    return Clash(spec.host_ports, roster.Spec(other).host_ports) && IsNeighbour(other, pod);
  };
  if (!spec.host_ports.empty() && std::ranges::any_of(replay_[node].placed, has_its_port)) return Barrier::kHostPort;
  if (!spec.relations.HasTerms() && replay_.shunning() == 0) return std::nullopt;
  return NeighbourhoodOf(pod).BarrierOn(roster.Named(node));
}

const PromisedQueue* Usage::FullQueue(PodId pod) const {
  for (const PromisedQueue& queue : PathOf{*replay_.LeafOf(pod)}) {
    if (!queue.max.empty() && !Excess(Of(queue), replay_.roster().Request(pod), queue.max).empty()) return &queue;
  }
  return nullptr;
}

std::string LimitedGroupOf(const Replay& replay, PodId pod) {
  for (const PromisedQueue& queue : PathOf{*replay.LeafOf(pod)}) {
    std::string group = FirstLimitedGroup(queue.limits, replay.SubmitterOf(pod));
    if (!group.empty()) return group;
  }
  return "";
}

std::string BrokenUserLimit(const Replay& replay, PodId pod, bool with_promised) {
  for (const PromisedQueue& queue : PathOf{*replay.LeafOf(pod)}) {
    if (queue.limits.empty()) continue;
    const auto breach = [&](const Limit* limit, const std::string& who, const auto& counts) -> std::string {
      if (limit == nullptr) return "";
      const Resources used = PlacedUnder(replay, queue, with_promised, counts);
      if (Excess(used, replay.roster().Request(pod), limit->max).empty()) return "";
      const ResourceTypes& types = replay.roster().types();
      return fmt::format("{} already has {} in {}, with a limit of {}", who, types.Describe(used), queue.path,
                         types.Describe(limit->max));
    };
    const std::string& user = replay.SubmitterOf(pod).user;
    const std::string group = LimitedGroupOf(replay, pod);
    std::string broken = breach(FindUserLimit(queue.limits, user), "user " + user,
                                [&](PodId other) { return replay.SubmitterOf(other).user == user; });
    if (broken.empty()) {
      broken = breach(FindGroupLimit(queue.limits, group), "group " + group,
                      [&](PodId other) { return LimitedGroupOf(replay, other) == group; });
    }
    if (!broken.empty()) return broken;
  }
  return "";
}

}  // namespace ykchaos
