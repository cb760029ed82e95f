// Go: core/pkg/scheduler/partition.go, core/pkg/scheduler/objects/{application.go,node.go}
#include "core/scheduler/node_choice.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "core/base/errors.h"
#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/lifecycle.h"
#include "core/scheduler/open_nodes.h"
#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {
namespace {

// Lower is a tighter fit.
// Go: Node.GetFitInScoreForAvailableResource (node.go)
double ReservationScore(const Resources& size, const Resources& available) {
  double score = 0;
  for (const ResourceType type : available.PositiveTypes()) {
    const std::int64_t spare = std::max<std::int64_t>(available[type] - size[type], 0);
    score += static_cast<double>(spare) / static_cast<double>(available[type]);
  }
  return score;
}

// A re-created victim could come back to another node of the zone that it was evicted from, and be evicted again.
bool WouldUndoAPreemption(const Core& core, const Ask& ask, NodeId node) {
  if (!core.fixes.Has(Fix::kHoldFreedHeadroom) || ask.triggered || core.root().claimed.IsZero()) return false;
  const auto is_marked = [&](AskId id) { return core.asks.Contains(id) && core.asks[id].marked; };
  for (const auto& queue : core.queues) {
    for (const AskId id : queue->reserving) {
      const Ask& holder = core.asks[id];
      if (holder.triggered && core.predicates.WouldBar(ask.id, node, id, holder.reserved_node, is_marked)) return true;
    }
  }
  return false;
}

}  // namespace

// Go: Application.tryNode (application.go), PartitionContext.allocate (partition.go)
bool TryNode(Core& core, Ask& ask, NodeId node) {
  if (!ask.size->FitsStrict(core.nodes[node].available) || !core.predicates.Fits(ask.id, node)) return false;
  if (WouldUndoAPreemption(core, ask, node)) return false;
  YKCHAOS_CHECK(ask.state == AskState::kPending);
  YKCHAOS_CHECK(core.nodes[node].present);
  Allocate(core, ask, node, Arrival::kPlaced);
  return true;
}

// Go: Application.tryNodes, Application.tryNodesNoReserve (application.go)
bool TryOpenNodes(Core& core, Ask& ask) {
  OpenNodes nodes(core, ask);
  if (!nodes.HaveRoom()) return false;
  if (nodes.notes().refused_everywhere != core.stamp()) {
    for (const auto& [score, node] : core.open_nodes) {
      if (TryNode(core, ask, node)) return true;
    }
    nodes.notes().refused_everywhere = core.stamp();
  }
  ExplainWait(core, ask);
  return false;
}

// Go: Application.tryNodes (application.go)
bool TryReserving(Core& core, Ask& ask) {
  OpenNodes nodes(core, ask);
  if (!nodes.HaveCapacity() || nodes.notes().cannot_reserve == core.stamp()) return false;
  NodeId tightest;
  double lowest = std::numeric_limits<double>::infinity();
  for (const auto& [usage, id] : core.open_nodes) {
    const Node& node = core.nodes[id];
    if (!ask.size->FitsStrict(node.capacity) || !node.reservations.empty()) continue;
    const double score = ReservationScore(*ask.size, node.available);
    if (score < lowest && !IsHopeless(core, ask, id)) {
      lowest = score;
      tightest = id;
    }
  }
  if (!tightest || !core.predicates.Suits(ask.id, tightest)) {
    nodes.notes().cannot_reserve = core.stamp();
    return false;
  }
  Reserve(core, ask, tightest);
  return true;
}

bool IsHopeless(const Core& core, const Ask& ask, NodeId id) {
  if (!core.fixes.Has(Fix::kDropHopelessReservations) || ask.triggered) return false;
  const Node& node = core.nodes[id];
  Resources room = node.capacity - node.occupied;
  for (const AskId resident : node.allocations) {
    if (core.asks[resident].required_node) room -= *core.asks[resident].size;
  }
  return !ask.size->FitsStrict(room) || !core.predicates.Suits(ask.id, id);
}

// Go: Allocation.setHeadroomCheckFailed, Allocation.setUserQuotaCheckFailed, Allocation.SendPredicatesFailedEvent
//     (allocation.go)
void ExplainWait(const Core& core, Ask& ask) {
  if (!std::exchange(ask.explained, true) && !Planted(Bug::kWaitNotExplained)) core.journal.WaitExplained(ask.id);
}

}  // namespace ykchaos
