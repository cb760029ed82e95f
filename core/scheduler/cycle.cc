// Go: core/pkg/scheduler/{context.go,partition.go}, core/pkg/scheduler/objects/{application.go,node.go,queue.go}
#include "core/scheduler/cycle.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "core/base/errors.h"
#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/gangs.h"
#include "core/scheduler/lifecycle.h"
#include "core/scheduler/limits.h"
#include "core/scheduler/ordering.h"
#include "core/scheduler/queue_preemption.h"
#include "core/scheduler/queue_tree.h"
#include "core/scheduler/required_node_preemption.h"
#include "core/scheduler/switches/planted_bugs.h"
#include "core/scheduler/unschedulable.h"

namespace ykchaos {
namespace {

constexpr Duration kReserveAge = 2s;
constexpr Duration kStaleReservationAge = 120min;
constexpr int kAttemptsPerLeaf = 10;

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

// Each Try function returns true if it produced the cycle's result. Its callers must then return at once, because the
// lists that they were walking may have changed.
class Cycle {
 public:
  explicit Cycle(Core& core) : core_(core), holds_claims_(core.fixes.Has(Fix::kHoldFreedHeadroom)) {}

  // Go: ClusterContext.schedule (context.go)
  CycleOutcome Run() {
    Queue& root = core_.root();
    if (root.pending_count == 0 || root.max.empty()) return outcome_;
    if (Walk(root, &Queue::reservation_count, &Cycle::TryReservations) ||
        Walk(root, &Queue::placeholder_count, &Cycle::TrySwaps) ||
        Walk(root, &Queue::pending_count, &Cycle::TryPendingAsks)) {
      outcome_.changed = true;
    }
    return outcome_;
  }

 private:
  // Calls `try_leaf` on each leaf, depth first, until one has a result. It skips the queues whose counter `wanted` is
  // 0.
  // Go: Queue.TryReservedAllocate, Queue.TryPlaceholderAllocate, Queue.TryAllocate (queue.go)
  bool Walk(Queue& queue, std::size_t Queue::* wanted, bool (Cycle::*try_leaf)(Queue&)) {
    if (queue.*wanted == 0) return false;
    const Contents seen = SeenContents(core_, queue);
    const auto walk = [&](Queue* child) { return Walk(*child, wanted, try_leaf); };
    const bool has_result = (seen.applications && !queue.waiting.empty() && (this->*try_leaf)(queue)) ||
                            (seen.children && std::ranges::any_of(ChildrenInOrder(core_, queue), walk));
    if (has_result) ++queue.results;
    return has_result;
  }

  // Whether `time` has come. If it has not, the outcome records that a cycle at that time may have work to do.
  bool Reached(Time time) {
    if (time > core_.now) outcome_.quiet_until = std::min(outcome_.quiet_until, time);
    return time <= core_.now;
  }

  // A re-created victim could come back to another node of the zone that it was evicted from, and be evicted again.
  bool WouldUndoAPreemption(const Ask& ask, NodeId node) const {
    if (!holds_claims_ || ask.triggered || core_.root().claimed.IsZero()) return false;
    const auto is_marked = [this](AskId id) { return core_.asks.Contains(id) && core_.asks[id].marked; };
    for (const NodeId reserved : core_.nodes.ids()) {
      for (const AskId holder : core_.nodes[reserved].reservations) {
        if (core_.asks[holder].triggered && core_.predicates.WouldBar(ask.id, node, holder, reserved, is_marked))
          return true;
      }
    }
    return false;
  }

  // Go: Application.tryNode (application.go), PartitionContext.allocate (partition.go)
  bool TryNode(Ask& ask, NodeId node) {
    if (!ask.size->FitsStrict(core_.nodes[node].available) || !core_.predicates.Fits(ask.id, node)) return false;
    if (WouldUndoAPreemption(ask, node)) return false;
    YKCHAOS_CHECK(ask.state == AskState::kPending);
    YKCHAOS_CHECK(core_.nodes[node].present);
    Allocate(core_, ask, node, Arrival::kPlaced);
    outcome_.placed = true;
    return true;
  }

  // Go: Application.tryNodes, Application.tryNodesNoReserve (application.go)
  bool TryOpenNodes(Ask& ask) {
    if (ask.size == fits_no_open_node_) return false;
    bool some_node_has_room = false;
    for (const auto& [score, node] : core_.open_nodes) {
      if (!ask.size->FitsStrict(core_.nodes[node].available)) continue;
      some_node_has_room = true;
      if (TryNode(ask, node)) return true;
    }
    if (some_node_has_room) ExplainWait(ask);
    if (!some_node_has_room) fits_no_open_node_ = ask.size;
    return false;
  }

  // Go: Allocation.setHeadroomCheckFailed, Allocation.setUserQuotaCheckFailed, Allocation.SendPredicatesFailedEvent
  //     (allocation.go)
  void ExplainWait(Ask& ask) {
    if (!std::exchange(ask.explained, true) && !Planted(Bug::kWaitNotExplained)) core_.journal.WaitExplained(ask.id);
  }

  void Cancel(Ask& reserving) {
    Unreserve(core_, reserving);
    fits_no_open_node_ = nullptr;
    outcome_.changed = true;
  }

  // YuniKorn reserves any node that is as large as the ask, and never looks again. With the fix, it leaves alone a node
  // that does not suit the ask, or where the pods that it cannot evict leave too little room.
  bool IsHopeless(const Ask& ask, NodeId id) const {
    if (!core_.fixes.Has(Fix::kDropHopelessReservations) || ask.triggered) return false;
    const Node& node = core_.nodes[id];
    Resources room = node.capacity - node.occupied;
    for (const AskId resident : node.allocations) {
      if (core_.asks[resident].required_node) room -= *core_.asks[resident].size;
    }
    return !ask.size->FitsStrict(room) || !core_.predicates.Suits(ask.id, id);
  }

  void DropHopelessReservations(const Application& app) {
    if (Planted(Bug::kHopelessReservationKept)) return;
    for (std::size_t i = app.reserving.size(); i-- > 0;) {
      Ask& ask = core_.asks[app.reserving[i]];
      if (IsHopeless(ask, ask.reserved_node)) Cancel(ask);
    }
  }

  // The headroom that the queues' maxima, or the user's limits, leave. In YuniKorn any ask may take the headroom that
  // another ask's victims have freed, so `all` and `unclaimed` differ only with the fix hold-freed-headroom.
  struct Allowance {
    bool Covers(const Ask& ask) const { return ask.size->FitsOpen(ask.triggered ? all : unclaimed); }
    Resources all;
    Resources unclaimed;
  };

  void MeasureHeadroom(const Queue& leaf) {
    headroom_.all = headroom_.unclaimed = Headroom(leaf);
    for (const Queue* queue = &leaf; holds_claims_ && !queue->IsRoot(); queue = queue->parent) {
      headroom_.unclaimed.LowerTo(SettledHeadroom(*queue));
    }
  }

  // Root's headroom is the free room of the whole cluster. YuniKorn asks for it even of a DaemonSet pod, which
  // therefore cannot preempt when the cluster is full.
  bool HasQueueHeadroom(const Ask& ask) const {
    if (headroom_.Covers(ask)) return true;
    if (!ask.required_node || !core_.fixes.Has(Fix::kDaemonPreemptsWhenFull) ||
        !core_.nodes.Contains(ask.required_node) || !ask.size->FitsStrict(core_.nodes[ask.required_node].capacity))
      return false;
    for (const Queue* queue = &core_.LeafOf(ask); !queue->IsRoot(); queue = queue->parent) {
      if (!ask.size->FitsOpen(Resources(queue->max).SubtractOnOwnTypes(queue->allocated))) return false;
      if (holds_claims_ && !ask.triggered && !ask.size->FitsOpen(SettledHeadroom(*queue))) return false;
    }
    return true;
  }

  Allowance UserAllowance(const Application& app) const {
    return {UserHeadroom(core_, app), UserHeadroom(core_, app, holds_claims_)};
  }

  // Go: Queue.TryReservedAllocate (queue.go)
  bool TryReservations(Queue& leaf) {
    MeasureHeadroom(leaf);
    const std::size_t count = leaf.waiting.size();
    SortWaitingApplications(leaf);
    const std::uint64_t start = core_.draws.At("core.reserved.application", leaf.key, leaf.results).Below(count);
    for (std::size_t i = 0; i < count; ++i) {
      Application& app = *leaf.waiting[(start + i) % count];
      DropHopelessReservations(app);
      if (app.reserving.empty() || HeldByApplicationLimits(core_, app) || !TryReservationsOf(app)) continue;
      NoteStarting(app);
      return true;
    }
    return false;
  }

  // Go: Application.tryReservedAllocate (application.go)
  bool TryReservationsOf(const Application& app) {
    const Allowance user = UserAllowance(app);
    std::vector<AskId> order = app.reserving;
    const std::uint64_t start = core_.draws.At("core.reserved.ask", app.key, app.leaf->results).Below(order.size());
    std::ranges::rotate(order, order.begin() + static_cast<std::ptrdiff_t>(start));
    const auto has_headroom = [&](const Ask& ask) { return HasQueueHeadroom(ask) && user.Covers(ask); };

    for (const AskId id : order) {
      Ask& ask = core_.asks[id];
      if (!has_headroom(ask)) {
        if (!Reached(ask.reserved_at + kStaleReservationAge)) continue;
        core_.Note(Probe::kStaleReservation);
        Cancel(ask);
      } else if (ask.required_node && !ask.size->FitsStrict(core_.nodes[ask.required_node].available)) {
        MakeRoomOnRequiredNode(ask);
      } else if (TryNode(ask, ask.reserved_node)) {
        core_.Note(Probe::kReservedAskPlaced);
        return true;
      }
    }
    const bool moved = std::ranges::any_of(order, [&](AskId id) {
      Ask& ask = core_.asks[id];
      return !ask.required_node && has_headroom(ask) && TryOpenNodes(ask);
    });
    core_.Note(Probe::kReservedAskMoved, moved);
    return moved;
  }

  // Marking victims for a DaemonSet's ask does not end the cycle, which goes on to the next reserved ask.
  void MakeRoomOnRequiredNode(Ask& ask) {
    if (!ask.triggered && !Planted(Bug::kRequiredNodeNeverPreempts) && PreemptOnRequiredNode(core_, ask)) {
      outcome_.changed = true;
      MeasureHeadroom(core_.LeafOf(ask));
    }
  }

  // Go: Queue.TryPlaceholderAllocate (queue.go)
  bool TrySwaps(Queue& leaf) {
    outcome_.placed = ForEachWaitingApplication(
        core_, leaf, [&](Application& app) { return !app.placeholders.empty() && TryStartSwap(core_, app); });
    return outcome_.placed;
  }

  // Go: Queue.TryAllocate (queue.go)
  bool TryPendingAsks(Queue& leaf) {
    attempts_left_ = kAttemptsPerLeaf;
    MeasureHeadroom(leaf);
    return ForEachWaitingApplication(core_, leaf, [&](Application& app) {
      const bool is_held = HeldByApplicationLimits(core_, app);
      core_.Note(Probe::kHeldByApplicationLimit, is_held);
      if (is_held || !Reached(app.backoff_until) || !TryPendingAsksOf(app)) return false;
      NoteStarting(app);
      return true;
    });
  }

  // Go: Application.tryAllocate (application.go)
  bool TryPendingAsksOf(Application& app) {
    const Allowance user = UserAllowance(app);
    const QueueSettings& settings = app.leaf->settings;
    std::uint64_t without_node = 0;
    for (const PendingKey& key : app.pending) {
      if (settings.backoff_threshold > 0 && without_node >= settings.backoff_threshold) {
        core_.Note(Probe::kBackoff);
        app.backoff_until = core_.now + settings.backoff_delay;
        outcome_.changed = true;
        return false;
      }
      Ask& ask = core_.asks[key.id];
      if (WaitsForPlaceholder(app, ask)) continue;
      if (!user.Covers(ask)) {
        core_.Note(Probe::kHeldByUserLimit);
        ExplainWait(ask);
        continue;
      }
      if (!std::exchange(ask.attempted, true)) RequestUnschedulableScan(core_);

      if (!HasQueueHeadroom(ask)) {
        if (TryPreemption(ask, Shortage::kHeadroom)) return true;
        ExplainWait(ask);
      } else if (ask.required_node) {
        if (TryRequiredNode(ask)) return true;
      } else {
        if (TryOpenNodes(ask) || TryReserving(ask) || TryPreemption(ask, Shortage::kNodeRoom)) return true;
        ++without_node;
      }
    }
    return false;
  }

  // Go: Application.tryNodes (application.go)
  bool TryReserving(Ask& ask) {
    if (ask.reserved_node || !Reached(ask.created + kReserveAge + 1us)) return false;
    NodeId tightest;
    double lowest = std::numeric_limits<double>::infinity();
    for (const auto& [usage, id] : core_.open_nodes) {
      const Node& node = core_.nodes[id];
      if (!ask.size->FitsStrict(node.capacity) || !node.reservations.empty()) continue;
      const double score = ReservationScore(*ask.size, node.available);
      if (score < lowest && !IsHopeless(ask, id)) {
        lowest = score;
        tightest = id;
      }
    }
    if (!tightest || !core_.predicates.Suits(ask.id, tightest)) return false;
    Reserve(core_, ask, tightest);
    return true;
  }

  // Go: Application.tryRequiredNode, Application.cancelReservations (application.go)
  bool TryRequiredNode(Ask& ask) {
    if (!core_.nodes.Contains(ask.required_node) || !core_.nodes[ask.required_node].present) return false;
    const Node& node = core_.nodes[ask.required_node];
    const bool is_oversized = !ask.size->FitsStrict(node.capacity);
    core_.Note(Probe::kOversizedDaemon, is_oversized);
    if (is_oversized && core_.fixes.Has(Fix::kSkipOversizedRequiredAsk)) return false;
    if (!is_oversized && !ask.reserved_node && IsHopeless(ask, ask.required_node)) return false;
    if (!node.reservations.empty() && !core_.asks[node.reservations[0]].required_node) {
      core_.Note(Probe::kDaemonTakesReservation);
      Cancel(core_.asks[node.reservations[0]]);
    }
    if ((node.reservations.empty() || ask.reserved_node) && TryNode(ask, ask.required_node)) return true;
    if (ask.reserved_node) return false;
    // An ask that is larger than its node fails to reserve it, but YuniKorn ends the cycle all the same. So no ask that
    // sorts after it is ever tried.
    if (!is_oversized) Reserve(core_, ask, ask.required_node);
    return true;
  }

  // Go: Application.tryPreemption (application.go)
  bool TryPreemption(Ask& ask, Shortage shortage) {
    if (attempts_left_ == 0 || !Reached(NextAttemptAt(core_, ask))) return false;
    --attempts_left_;
    core_.Note(Probe::kAttemptsUsedUp, attempts_left_ == 0);
    outcome_.changed = true;
    return AttemptQueuePreemption(core_, ask, shortage);
  }

  Core& core_;
  bool holds_claims_;
  CycleOutcome outcome_;
  // The size of the last ask that no open node had room for. The pods of one workload share their size, so one failed
  // walk over the nodes answers for all of them.
  const Resources* fits_no_open_node_ = nullptr;

  // These two belong to the leaf that is being visited.
  Allowance headroom_;
  int attempts_left_ = 0;
};

}  // namespace

CycleOutcome RunCycle(Core& core) { return Cycle(core).Run(); }

}  // namespace ykchaos
