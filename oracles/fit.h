// Whether a pod fits, judged by the pods that really take up room and never by the scheduler's own totals.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/model/neighbourhood.h"
#include "oracles/replay.h"

namespace ykchaos {

// By how much `used + request` is above `limit`, on the types that the request uses and the limit names.
Resources Excess(const Resources& used, const Resources& request, const Resources& limit);
// The same for a node, which has none of a type that it does not name.
Resources ExcessOnNode(const Resources& used, const Resources& request, const Resources& capacity);

// Usage at one moment, under an assumption about the preemptions that are under way.
class Usage {
 public:
  static Usage AsItIs(const Replay& replay) { return {replay, false, {}}; }
  // Usage as it will be when the preemptions under way are over: their victims are gone and their askers are placed.
  // `victims` are taken to be gone too.
  static Usage OnceSettled(const Replay& replay, std::span<const PodId> victims = {}) {
    return {replay, true, victims};
  }

  Resources Of(NodeId node) const;
  Resources Of(const PromisedQueue& queue) const;

  bool NodeHasRoom(PodId pod, NodeId node) const;
  // The lowest queue on the pod's path that it would take over its max, or null.
  const PromisedQueue* FullQueue(PodId pod) const;
  // What the pods that are on nodes put in its way there. Askers that are not placed yet do not count.
  std::optional<Barrier> BarrierOn(PodId pod, NodeId node) const;
  bool FitsNode(PodId pod, NodeId node) const { return NodeHasRoom(pod, node) && !BarrierOn(pod, node); }
  bool Fits(PodId pod, NodeId node) const { return FitsNode(pod, node) && FullQueue(pod) == nullptr; }

 private:
  Usage(const Replay& replay, bool settled, std::span<const PodId> victims)
      : replay_(replay), settled_(settled), victims_(victims) {}

  bool IsNeighbour(PodId other, PodId pod) const;
  const Neighbourhood& NeighbourhoodOf(PodId pod) const;

  const Replay& replay_;
  bool settled_;
  std::span<const PodId> victims_;
  // Callers ask about one pod on many nodes.
  mutable std::optional<Neighbourhood> neighbourhood_;
  mutable PodId neighbourhood_of_;
};

// A pod counts toward only one of its user's groups: the first that a limit names, looking from its leaf upward.
// Empty if no limit names one.
std::string LimitedGroupOf(const Replay& replay, PodId pod);

// The user or group limit that placing the pod would break, in words. Empty if there is none.
// `with_promised` counts the asks that have triggered preemption as placed.
std::string BrokenUserLimit(const Replay& replay, PodId pod, bool with_promised = false);

}  // namespace ykchaos
