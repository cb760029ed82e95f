// Go: core/pkg/scheduler/{context.go,partition.go}, core/pkg/scheduler/objects/{application.go,node.go,queue.go}
#include "core/scheduler/cycle.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "core/scheduler/allowance.h"
#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/gangs.h"
#include "core/scheduler/lifecycle.h"
#include "core/scheduler/limits.h"
#include "core/scheduler/node_choice.h"
#include "core/scheduler/open_nodes.h"
#include "core/scheduler/ordering.h"
#include "core/scheduler/queue_preemption.h"
#include "core/scheduler/queue_tree.h"
#include "core/scheduler/required_node_preemption.h"
#include "core/scheduler/standstill.h"
#include "core/scheduler/switches/planted_bugs.h"
#include "core/scheduler/unschedulable.h"

namespace ykchaos {
namespace {

constexpr Duration kStaleReservationAge = 120min;
constexpr int kAttemptsPerLeaf = 10;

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
      NoteChange();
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
    if (!has_result) return false;
    ++queue.results;
    queue.notes.standstill.turns_are_stale = true;
    return true;
  }

  // Whether `time` has come. If it has not, the outcome records that a cycle at that time may have work to do.
  bool Reached(Time time) {
    if (time > core_.now) outcome_.quiet_until = std::min(outcome_.quiet_until, time);
    return time <= core_.now;
  }

  void NoteChange() {
    ++core_.changes;
    outcome_.changed = true;
  }

  bool Placed(bool is_placed) { return outcome_.placed = is_placed; }

  void Cancel(Ask& reserving) {
    Unreserve(core_, reserving);
    NoteChange();
  }

  void DropHopelessReservations(const Application& app) {
    if (Planted(Bug::kHopelessReservationKept)) return;
    for (std::size_t i = app.reserving.size(); i-- > 0;) {
      Ask& ask = core_.asks[app.reserving[i]];
      if (IsHopeless(core_, ask, ask.reserved_node)) Cancel(ask);
    }
  }

  // Of the leaf that is being visited. Most visits never need it.
  const Allowance& headroom(const Queue& leaf) { return headroom_ ? *headroom_ : headroom_.emplace(core_, leaf); }

  // Root's headroom is the free room of the whole cluster. YuniKorn asks for it even of a DaemonSet pod, which
  // therefore cannot preempt when the cluster is full.
  bool HasQueueHeadroom(const Ask& ask) {
    if (headroom(core_.LeafOf(ask)).Covers(ask)) return true;
    if (!ask.required_node || !core_.fixes.Has(Fix::kDaemonPreemptsWhenFull) ||
        !core_.nodes.Contains(ask.required_node) || !ask.size->FitsStrict(core_.nodes[ask.required_node].capacity))
      return false;
    for (const Queue* queue = &core_.LeafOf(ask); !queue->IsRoot(); queue = queue->parent) {
      if (!ask.size->FitsOpen(Resources(queue->max).SubtractOnOwnTypes(queue->allocated))) return false;
      if (holds_claims_ && !ask.triggered && !ask.size->FitsOpen(SettledHeadroom(*queue))) return false;
    }
    return true;
  }

  // False only if the books alone show that nothing can come of this reservation now.
  bool MayMove(const Ask& ask) {
    return ask.required_node || ask.reserved_at + kStaleReservationAge <= core_.now ||
           ask.size->FitsStrict(core_.nodes[ask.reserved_node].available) || OpenNodes(core_, ask).HaveRoom();
  }

  bool TryReservations(Queue& leaf) {
    if (!core_.takes_shortcuts) return TryEveryReservation(leaf);
    QueueNotes& notes = leaf.notes;
    const Stamp stamp = core_.stamp();
    const bool is_noted = notes.reservations_rest_on_cache ? notes.idle_reservations == stamp
                                                           : notes.idle_reservations.books == stamp.books;
    if (is_noted && !Reached(notes.next_stale_reservation)) return false;
    notes.reservations_rest_on_cache =
        core_.accounts.has_limits() || core_.fixes.Has(Fix::kDropHopelessReservations) ||
        std::ranges::any_of(leaf.reserving, [&](AskId id) { return MayMove(core_.asks[id]); });
    if (notes.reservations_rest_on_cache && TryEveryReservation(leaf)) return true;
    notes.idle_reservations = stamp;
    // They are listed in the order in which they were made.
    const auto stale_at = [&](AskId id) { return core_.asks[id].reserved_at + kStaleReservationAge; };
    const auto next = std::ranges::upper_bound(leaf.reserving, core_.now, {}, stale_at);
    notes.next_stale_reservation = next == leaf.reserving.end() ? kNever : stale_at(*next);
    Reached(notes.next_stale_reservation);
    return false;
  }

  // Go: Queue.TryReservedAllocate (queue.go)
  bool TryEveryReservation(Queue& leaf) {
    headroom_.reset();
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
    const Allowance user(core_, app);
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
      } else if (Placed(TryNode(core_, ask, ask.reserved_node))) {
        core_.Note(Probe::kReservedAskPlaced);
        return true;
      }
    }
    const bool moved = std::ranges::any_of(order, [&](AskId id) {
      Ask& ask = core_.asks[id];
      return !ask.required_node && has_headroom(ask) && Placed(TryOpenNodes(core_, ask));
    });
    core_.Note(Probe::kReservedAskMoved, moved);
    return moved;
  }

  // Marking victims for a DaemonSet's ask does not end the cycle, which goes on to the next reserved ask.
  void MakeRoomOnRequiredNode(Ask& ask) {
    if (!ask.triggered && !Planted(Bug::kRequiredNodeNeverPreempts) && PreemptOnRequiredNode(core_, ask)) {
      NoteChange();
      headroom_.reset();
    }
  }

  // Go: Queue.TryPlaceholderAllocate (queue.go)
  bool TrySwaps(Queue& leaf) {
    if (leaf.notes.no_member_waits == core_.changes) return false;
    const auto may_swap = [&](const Application* app) { return HasMemberToSwap(core_, *app); };
    if (std::ranges::none_of(leaf.waiting, may_swap)) {
      leaf.notes.no_member_waits = core_.changes;
      return false;
    }
    outcome_.placed = ForEachWaitingApplication(
        core_, leaf, [&](Application& app) { return !app.placeholders.empty() && TryStartSwap(core_, app); });
    return outcome_.placed;
  }

  // Go: Queue.TryAllocate (queue.go)
  bool TryPendingAsks(Queue& leaf) {
    attempts_left_ = kAttemptsPerLeaf;
    headroom_.reset();
    SortWaitingApplications(leaf);
    if (core_.takes_shortcuts && leaf.settings.backoff_threshold == 0 && StandstillHolds(core_, leaf))
      return leaf.notes.standstill.turns_are_stale ? TakeAndListTurns(leaf) : TakeTurnsThatAreDue(leaf);
    if (ForEachWaitingApplication(core_, leaf, [&](Application& app) { return TryApplication(app); })) return true;
    EndStandstill(core_, leaf);
    return false;
  }

  bool TryApplication(Application& app) {
    const bool is_held = HeldByApplicationLimits(core_, app);
    core_.Note(Probe::kHeldByApplicationLimit, is_held);
    if (is_held || !Reached(app.backoff_until) || !TryPendingAsksOf(app)) return false;
    NoteStarting(app);
    return true;
  }

  // Does what TryApplication would, with less work for a settled application.
  bool TakeTurn(Standstill::Turn& turn) {
    Application& app = *turn.app;
    if (!IsSettled(app)) {
      if (TryApplication(app)) return true;
      Settle(core_, app, headroom(*app.leaf));
    } else if ((!app.newcomers.empty() || (app.next_attempt <= core_.now && attempts_left_ > 0)) && TryWhatIsDue(app)) {
      NoteStarting(app);
      return true;
    }
    turn.due = IsSettled(app) && app.newcomers.empty() ? app.next_attempt : kLongAgo;
    // A newcomer gives it a turn in every cycle, but calls for none. The next attempt of its other asks must.
    if (IsSettled(app)) Reached(app.next_attempt);
    return false;
  }

  // Of a settled application: the attempts of the asks that are stuck, and the newcomers, all in their order.
  bool TryWhatIsDue(Application& app) {
    std::optional<Allowance> user;
    if (!app.newcomers.empty() && HeldByApplicationLimits(core_, app)) app.newcomers.clear();
    if (!app.newcomers.empty()) user.emplace(core_, app);
    std::size_t tried = 0;
    std::uint64_t without_node = 0;
    const auto try_newcomer = [&] { return TryAsk(core_.asks[app.newcomers[tried++].id], *user, without_node); };
    Time next = kNever;
    auto key = app.next_attempt <= core_.now ? app.pending.begin() : app.pending.end();
    for (; key != app.pending.end() && attempts_left_ > 0; ++key) {
      Ask& ask = core_.asks[key->id];
      if (tried < app.newcomers.size() && app.newcomers[tried].id == ask.id && try_newcomer()) return true;
      if (!ask.stuck_for) continue;
      const Time due = NextAttemptAt(core_, ask);
      if (due <= core_.now && MakeAttempt(ask, *ask.stuck_for)) return true;
      next = std::min(next, due <= core_.now ? core_.now + kPreemptionGap : due);
    }
    if (app.next_attempt <= core_.now && key == app.pending.end()) app.next_attempt = next;
    while (tried < app.newcomers.size()) {
      if (try_newcomer()) return true;
    }
    if (user) SettleNewcomers(core_, app, headroom(*app.leaf));
    return false;
  }

  bool TakeAndListTurns(Queue& leaf) {
    Standstill& standstill = leaf.notes.standstill;
    standstill.turns.clear();
    standstill.is_all_settled = true;
    standstill.next_turn = kNever;
    const bool has_result = ForEachWaitingApplication(core_, leaf, [&](Application& app) {
      Standstill::Turn& turn = standstill.turns.emplace_back(Standstill::Turn{kLongAgo, &app});
      if (TakeTurn(turn)) return true;
      standstill.is_all_settled = standstill.is_all_settled && turn.due != kLongAgo;
      standstill.next_turn = std::min(standstill.next_turn, turn.due);
      Reached(turn.due);
      return false;
    });
    standstill.turns_are_stale = has_result;
    return has_result;
  }

  bool TakeTurnsThatAreDue(Queue& leaf) {
    Standstill& standstill = leaf.notes.standstill;
    if (!Reached(standstill.next_turn)) return false;
    const Time now = core_.now;
    Time soonest = kNever;
    bool is_any_still_due = false;
    bool is_all_settled = true;
    for (Standstill::Turn& turn : standstill.turns) {
      if (turn.due <= now) {
        if (TakeTurn(turn)) return true;
        if (attempts_left_ == 0 && standstill.is_all_settled) return false;
        is_all_settled = is_all_settled && turn.due != kLongAgo;
        is_any_still_due = is_any_still_due || turn.due <= now;
        if (turn.due <= now) continue;
      }
      soonest = std::min(soonest, turn.due);
    }
    standstill.is_all_settled = is_all_settled;
    standstill.next_turn = is_any_still_due ? kLongAgo : soonest;
    Reached(soonest);
    return false;
  }

  // Go: Application.tryAllocate (application.go)
  bool TryPendingAsksOf(Application& app) {
    const Allowance user(core_, app);
    const QueueSettings& settings = app.leaf->settings;
    std::uint64_t without_node = 0;
    for (const PendingKey& key : app.pending) {
      if (settings.backoff_threshold > 0 && without_node >= settings.backoff_threshold) {
        core_.Note(Probe::kBackoff);
        app.backoff_until = core_.now + settings.backoff_delay;
        outcome_.changed = true;
        return false;
      }
      if (TryAsk(core_.asks[key.id], user, without_node)) return true;
    }
    return false;
  }

  // Adds to `without_node` if the ask has headroom and finds no node.
  bool TryAsk(Ask& ask, const Allowance& user, std::uint64_t& without_node) {
    if (WaitsForPlaceholder(core_.AppOf(ask), ask)) return false;
    if (!user.Covers(ask)) {
      core_.Note(Probe::kHeldByUserLimit);
      ExplainWait(core_, ask);
      return false;
    }
    if (!std::exchange(ask.attempted, true)) RequestUnschedulableScan(core_);
    if (!HasQueueHeadroom(ask)) {
      if (TryPreemption(ask, Shortage::kHeadroom)) return true;
      ExplainWait(core_, ask);
      return false;
    }
    if (ask.required_node) return TryRequiredNode(ask);
    if (Placed(TryOpenNodes(core_, ask)) || TryToReserve(ask) || TryPreemption(ask, Shortage::kNodeRoom)) return true;
    ++without_node;
    return false;
  }

  bool TryToReserve(Ask& ask) {
    return !ask.reserved_node && Reached(ask.created + kReserveAge + 1us) && TryReserving(core_, ask);
  }

  // Go: Application.tryRequiredNode, Application.cancelReservations (application.go)
  bool TryRequiredNode(Ask& ask) {
    if (!core_.nodes.Contains(ask.required_node) || !core_.nodes[ask.required_node].present) return false;
    const Node& node = core_.nodes[ask.required_node];
    const bool is_oversized = !ask.size->FitsStrict(node.capacity);
    core_.Note(Probe::kOversizedDaemon, is_oversized);
    if (is_oversized && core_.fixes.Has(Fix::kSkipOversizedRequiredAsk)) return false;
    if (!is_oversized && !ask.reserved_node && IsHopeless(core_, ask, ask.required_node)) return false;
    if (!node.reservations.empty() && !core_.asks[node.reservations[0]].required_node) {
      core_.Note(Probe::kDaemonTakesReservation);
      Cancel(core_.asks[node.reservations[0]]);
    }
    if ((node.reservations.empty() || ask.reserved_node) && Placed(TryNode(core_, ask, ask.required_node))) return true;
    if (ask.reserved_node) return false;
    // An ask that is larger than its node fails to reserve it, but YuniKorn ends the cycle all the same. So no ask that
    // sorts after it is ever tried.
    if (!is_oversized) Reserve(core_, ask, ask.required_node);
    return true;
  }

  // Go: Application.tryPreemption (application.go)
  bool TryPreemption(Ask& ask, Shortage shortage) {
    return attempts_left_ > 0 && Reached(NextAttemptAt(core_, ask)) && MakeAttempt(ask, shortage);
  }

  bool MakeAttempt(Ask& ask, Shortage shortage) {
    --attempts_left_;
    core_.Note(Probe::kAttemptsUsedUp, attempts_left_ == 0);
    outcome_.changed = true;
    return AttemptQueuePreemption(core_, ask, shortage);
  }

  Core& core_;
  bool holds_claims_;
  CycleOutcome outcome_;

  // These two belong to the leaf that is being visited.
  std::optional<Allowance> headroom_;
  int attempts_left_ = 0;
};

}  // namespace

CycleOutcome RunCycle(Core& core) { return Cycle(core).Run(); }

}  // namespace ykchaos
