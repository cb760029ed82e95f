// Go:
// core/pkg/scheduler/objects/{allocation.go,application.go,node.go,node_collection.go,nodesorting.go,queue.go,sorted_asks.go},
//     core/pkg/scheduler/partition.go
#include "core/scheduler/bookkeeping.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/errors.h"
#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {
namespace {

void SubtractAlongPath(Queue& leaf, Resources Queue::* total, const Resources& amount) {
  for (Queue* queue = &leaf; queue != nullptr; queue = queue->parent) queue->*total -= amount;
}

void CountAlongPath(Queue& leaf, std::size_t Queue::* count, int change) {
  for (Queue* queue = &leaf; queue != nullptr; queue = queue->parent) queue->*count += change;
}

// To be called when an ask comes or goes that may have changed its application's priority.
// Go: Queue.UpdateApplicationPriority, Queue.UpdateQueuePriority (queue.go)
void TellPriorityToParents(Queue& leaf) {
  for (Queue* queue = &leaf; queue != nullptr; queue = queue->parent) {
    queue->told_fence = queue->settings.priority_fence;
    queue->told_offset = queue->settings.priority_offset;
  }
}

void Claim(Application& app, const Ask& ask) {
  app.claimed += *ask.size;
  AddAlongPath(*app.leaf, &Queue::claimed, *ask.size);
}

void Unclaim(Application& app, const Ask& ask) {
  app.claimed -= *ask.size;
  SubtractAlongPath(*app.leaf, &Queue::claimed, *ask.size);
}

template <typename Item>
void EraseOne(std::vector<Item>& items, Item item) {
  const auto found = std::ranges::find(items, item);
  YKCHAOS_CHECK(found != items.end());
  items.erase(found);
}

PendingKey KeyOf(const Ask& ask) { return {ask.tier(), ask.place_in_tier, ask.id}; }

// Asks tie if they have the same priority and creation second. A new ask that ties with its application's last ask goes
// after it. One that ties anywhere else goes before the asks that it ties with.
// Go: sortedRequests.insert (sorted_asks.go)
void GivePlaceInOrder(Application& app, Ask& ask) {
  const bool in_last_tier = app.tiers.empty() || ask.tier() >= app.tiers.rbegin()->first;
  ++app.asks_seen;
  ask.place_in_tier = in_last_tier ? app.asks_seen : -app.asks_seen;
  ask.ordered = true;
  ++app.tiers[ask.tier()];
}

// The asks that the application has already stay as stuck as they were, unless a gang is forming.
void NoteNewcomer(Application& app, Ask& ask) {
  QueueNotes& notes = app.leaf->notes;
  notes.standstill.turns_are_stale = true;
  if (!ask.signalled) notes.LowerLeastUnsignalled(*ask.size);
  if (app.pending.empty() || ask.placeholder || !app.open_placeholders.empty()) Unsettle(app);
  if (!IsSettled(app)) return;
  ask.stuck_for.reset();
  app.newcomers.insert(std::ranges::upper_bound(app.newcomers, KeyOf(ask)), KeyOf(ask));
}

void ListAsVictim(Queue& leaf, Ask& ask) {
  std::vector<AskId>& tier = leaf.victim_tiers[ask.victim_tier()];
  ask.slot_in_victim_tier = static_cast<std::uint32_t>(tier.size());
  tier.push_back(ask.id);
}

void UnlistAsVictim(Core& core, Queue& leaf, const Ask& ask) {
  const auto tier = leaf.victim_tiers.find(ask.victim_tier());
  YKCHAOS_CHECK(tier != leaf.victim_tiers.end());
  std::vector<AskId>& members = tier->second;
  YKCHAOS_CHECK(members[ask.slot_in_victim_tier] == ask.id);
  members[ask.slot_in_victim_tier] = members.back();
  core.asks[members.back()].slot_in_victim_tier = ask.slot_in_victim_tier;
  members.pop_back();
  if (members.empty()) leaf.victim_tiers.erase(tier);
}

// Go: fairnessNodeSortingPolicy.ScoreNode, binPackingNodeSortingPolicy.ScoreNode (nodesorting.go)
double Score(const Core& core, const Node& node) {
  double usage = 0;
  double total_weight = 0;
  for (const auto& [type, weight] : core.node_weights) {
    if (node.capacity[type] == 0) continue;
    usage += weight * (1 - static_cast<double>(node.available[type]) / static_cast<double>(node.capacity[type]));
    total_weight += weight;
  }
  if (total_weight > 0) usage /= total_weight;
  return core.bin_packing ? 1 - usage : usage;
}

void Reindex(Core& core, NodeId id, double score) {
  Node& node = core.nodes[id];
  core.TouchNode(id);
  auto entry = core.open_nodes.extract({node.score, id});
  node.score = score;
  node.is_open = node.schedulable && (node.reservations.empty() || Planted(Bug::kReservedNodeStaysOpen));
  if (!node.is_open) return;
  if (entry.empty()) {
    core.open_nodes.emplace(score, id);
  } else {
    entry.value().first = score;
    core.open_nodes.insert(std::move(entry));
  }
}

void DropReservation(Core& core, Ask& ask) {
  const NodeId node = std::exchange(ask.reserved_node, {});
  if (!node) return;
  EraseOne(core.nodes[node].reservations, ask.id);
  EraseOne(core.AppOf(ask).reserving, ask.id);
  EraseOne(core.LeafOf(ask).reserving, ask.id);
  CountAlongPath(core.LeafOf(ask), &Queue::reservation_count, -1);
  if (!Planted(Bug::kUnreservedNodeStaysClosed)) Reindex(core, node, core.nodes[node].score);
  core.journal.Unreserved(ask.id, node);
}

void ClearMark(Core& core, Ask& victim) {
  victim.marked = false;
  if (victim.marked_for && core.asks[victim.marked_for].victims_left > 0) --core.asks[victim.marked_for].victims_left;
}

}  // namespace

void AddAlongPath(Queue& leaf, Resources Queue::* total, const Resources& amount) {
  for (Queue* queue = &leaf; queue != nullptr; queue = queue->parent) queue->*total += amount;
}

// Go: Application.AddAllocationAsk, Application.deallocateAsk (application.go)
void AddPending(Core& core, Ask& ask) {
  YKCHAOS_CHECK(ask.state == AskState::kAbsent || ask.state == AskState::kSwapping);
  YKCHAOS_CHECK(!ask.partner);
  Application& app = core.AppOf(ask);
  Queue& leaf = *app.leaf;
  if (!ask.ordered) GivePlaceInOrder(app, ask);
  NoteNewcomer(app, ask);
  if (app.pending.empty()) leaf.waiting.push_back(&app);
  if (app.pending.empty() || ask.priority > app.TopPriority()) TellPriorityToParents(leaf);
  if (app.pending.empty() || ask.priority > app.TopPriority() || ask.created < app.submitted) {
    leaf.order_is_stale = true;
  }
  app.submitted = std::min(app.submitted, ask.created);
  const bool is_new = app.pending.insert(KeyOf(ask)).second;
  YKCHAOS_CHECK(is_new);
  ask.state = AskState::kPending;
  ask.node = {};
  AddAlongPath(leaf, &Queue::pending, *ask.size);
  CountAlongPath(leaf, &Queue::pending_count, 1);
  if (ask.triggered) Claim(app, ask);
  core.journal.AskAdded(ask.id);
}

// Go: Application.allocateAsk, Application.removeAsksInternal (application.go)
void RemovePending(Core& core, Ask& ask, AskState next) {
  YKCHAOS_CHECK(ask.state == AskState::kPending);
  Application& app = core.AppOf(ask);
  Queue& leaf = *app.leaf;
  DropReservation(core, ask);
  if (ask.priority >= app.TopPriority()) TellPriorityToParents(leaf);
  const std::size_t erased = app.pending.erase(KeyOf(ask));
  YKCHAOS_CHECK(erased == 1);
  std::erase(app.newcomers, KeyOf(ask));
  if (app.pending.empty()) {
    EraseOne(leaf.waiting, &app);
    leaf.notes.standstill.turns_are_stale = true;
  } else if (app.TopPriority() < ask.priority) {
    leaf.order_is_stale = true;
  }
  ask.state = next;
  if (!ask.triggered || !Planted(Bug::kTriggeredAskStaysPending)) SubtractAlongPath(leaf, &Queue::pending, *ask.size);
  CountAlongPath(leaf, &Queue::pending_count, -1);
  if (ask.triggered) Unclaim(app, ask);
  if (next != AskState::kBooked) core.journal.AskRemoved(ask.id);
}

// Go: Application.removeAsksInternal (application.go)
void Forget(Core& core, Ask& ask) {
  YKCHAOS_CHECK(ask.state != AskState::kPending);
  YKCHAOS_CHECK(ask.state != AskState::kBooked);
  ask.state = AskState::kAbsent;
  if (!ask.ordered) return;
  ask.ordered = false;
  Application& app = core.AppOf(ask);
  if (app.pending.empty() || ask.priority >= app.TopPriority()) TellPriorityToParents(*app.leaf);
  auto& tiers = app.tiers;
  const auto tier = tiers.find(ask.tier());
  YKCHAOS_CHECK(tier != tiers.end());
  if (--tier->second == 0) tiers.erase(tier);
}

// Go: Node.addAllocationInternal (node.go)
void ChargeNode(Core& core, Ask& ask, NodeId node) {
  YKCHAOS_CHECK(!ask.node);
  Node& host = core.nodes[node];
  ask.node = node;
  host.allocations.push_back(ask.id);
  host.allocated += *ask.size;
  host.available -= *ask.size;
  RefreshNode(core, node);
}

// Go: Node.RemoveAllocation (node.go)
void RefundNode(Core& core, const Ask& ask) {
  Node& host = core.nodes[ask.node];
  EraseOne(host.allocations, ask.id);
  host.allocated -= *ask.size;
  host.available += *ask.size;
  RefreshNode(core, ask.node);
}

// Go: Application.addAllocationInternal (application.go), Queue.IncAllocatedResource (queue.go)
void Book(Core& core, Ask& ask, NodeId node, bool recovered) {
  YKCHAOS_CHECK(ask.state != AskState::kBooked);
  YKCHAOS_CHECK(!ask.marked);
  Application& app = core.AppOf(ask);
  Queue& leaf = *app.leaf;
  if (ask.state == AskState::kPending) RemovePending(core, ask, AskState::kBooked);
  if (ask.node != node) ChargeNode(core, ask, node);
  ask.state = AskState::kBooked;
  if (ask.placeholder) {
    app.placeholders.push_back(ask.id);
    app.placeholder_total += *ask.size;
    CountAlongPath(leaf, &Queue::placeholder_count, 1);
  } else {
    app.allocated += *ask.size;
    ++app.real_count;
  }
  if (leaf.settings.fair_applications || ask.created < app.submitted) leaf.order_is_stale = true;
  app.submitted = std::min(app.submitted, ask.created);
  AddAlongPath(leaf, &Queue::allocated, *ask.size);
  if (recovered && Planted(Bug::kRecoveredPodCountedTwice)) AddAlongPath(leaf, &Queue::allocated, *ask.size);
  ListAsVictim(leaf, ask);
  core.journal.Booked(ask.id, node, recovered);
}

// Go: Application.removeAllocationInternal (application.go), Queue.DecAllocatedResource, Queue.DecPreemptingResource
//     (queue.go)
void Unbook(Core& core, Ask& ask, AskState next) {
  YKCHAOS_CHECK(ask.state == AskState::kBooked);
  Application& app = core.AppOf(ask);
  Queue& leaf = *app.leaf;
  RefundNode(core, ask);
  ask.state = next;
  if (ask.placeholder) {
    EraseOne(app.placeholders, ask.id);
    app.placeholder_total -= *ask.size;
    CountAlongPath(leaf, &Queue::placeholder_count, -1);
  } else {
    app.allocated -= *ask.size;
    YKCHAOS_CHECK(app.real_count > 0);
    --app.real_count;
  }
  if (leaf.settings.fair_applications) leaf.order_is_stale = true;
  if (!ask.marked || !Planted(Bug::kVictimStaysInQueueTotal)) SubtractAlongPath(leaf, &Queue::allocated, *ask.size);
  if (ask.marked) {
    if (!Planted(Bug::kPreemptingNeverFalls)) SubtractAlongPath(leaf, &Queue::preempting, *ask.size);
    ClearMark(core, ask);
  } else {
    UnlistAsVictim(core, leaf, ask);
  }
  core.journal.Unbooked(ask.id, ask.node);
}

void Leak(Core& core, const Ask& ask) {
  YKCHAOS_CHECK(ask.state == AskState::kAbsent);
  Node& host = core.nodes[ask.node];
  host.leaked.push_back(ask.id);
  host.allocated += *ask.size;
  host.available -= *ask.size;
  RefreshNode(core, ask.node);
  core.journal.Booked(ask.id, ask.node, true);
}

// Go: Node.addAllocationInternal (node.go)
void BookForeign(Core& core, Ask& ask) {
  YKCHAOS_CHECK(ask.foreign());
  YKCHAOS_CHECK(ask.state == AskState::kAbsent);
  Node& host = core.nodes[ask.node];
  ask.state = AskState::kBooked;
  host.foreign.push_back(ask.id);
  host.occupied += *ask.size;
  if (!Planted(Bug::kForeignRoomNotTaken)) host.available -= *ask.size;
  RescoreIfFixed(core, ask.node);
  core.journal.Booked(ask.id, ask.node, true);
}

// Go: PartitionContext.removeForeignAllocation (partition.go)
void UnbookForeign(Core& core, Ask& ask) {
  YKCHAOS_CHECK(ask.foreign());
  YKCHAOS_CHECK(ask.state == AskState::kBooked);
  Node& host = core.nodes[ask.node];
  ask.state = AskState::kAbsent;
  if (ask.marked) ClearMark(core, ask);
  // YuniKorn refunds any foreign pod that the node lists. A pod that was listed again after its node flapped was never
  // charged again, so it gives back room that it did not take.
  if (std::erase(host.foreign, ask.id) == 0) return;
  host.occupied -= *ask.size;
  if (!Planted(Bug::kForeignRoomNotReturned)) host.available += *ask.size;
  core.TouchNode(ask.node);
  RescoreIfFixed(core, ask.node);
  core.journal.Unbooked(ask.id, ask.node);
}

// Go: PartitionContext.reserve (partition.go)
void Reserve(Core& core, Ask& ask, NodeId node) {
  YKCHAOS_CHECK(ask.state == AskState::kPending);
  YKCHAOS_CHECK(core.nodes[node].present);
  if (ask.reserved_node == node) return;
  Unreserve(core, ask);
  // Only asks that require a node can share its reservation.
  for (const AskId holder : core.nodes[node].reservations) {
    YKCHAOS_CHECK(ask.required_node == node);
    YKCHAOS_CHECK(core.asks[holder].required_node == node);
  }
  ask.reserved_node = node;
  ask.reserved_at = core.now;
  core.nodes[node].reservations.push_back(ask.id);
  core.AppOf(ask).reserving.push_back(ask.id);
  core.LeafOf(ask).reserving.push_back(ask.id);
  CountAlongPath(core.LeafOf(ask), &Queue::reservation_count, 1);
  Reindex(core, node, core.nodes[node].score);
  core.journal.Reserved(ask.id, node);
}

// Go: PartitionContext.unReserve (partition.go)
void Unreserve(Core& core, Ask& ask) {
  if (ask.reserved_node) Unsettle(core.AppOf(ask));
  DropReservation(core, ask);
}

// Go: Allocation.MarkPreempted (allocation.go), Queue.IncPreemptingResource (queue.go),
//     Application.notifyRMAllocationReleased (application.go)
void MarkVictims(Core& core, std::span<const AskId> victims, AskId asker, PreemptionKind kind) {
  YKCHAOS_CHECK(static_cast<bool>(asker) == (kind != PreemptionKind::kQuota));
  for (const AskId id : victims) {
    Ask& victim = core.asks[id];
    YKCHAOS_CHECK(victim.state == AskState::kBooked);
    YKCHAOS_CHECK(!victim.marked);
    YKCHAOS_CHECK(!victim.released);
    victim.marked = true;
    victim.marked_for = asker;
    if (asker) ++core.asks[asker].victims_left;
    if (!victim.foreign()) {
      UnlistAsVictim(core, core.LeafOf(victim), victim);
      AddAlongPath(core.LeafOf(victim), &Queue::preempting, *victim.size);
    }
    core.journal.Marked(id, victim.node, asker, kind);
    core.Note(Probe::kOptedOutVictim, !victim.preemptible);
    core.Note(Probe::kPlaceholderVictim, victim.placeholder);
    if (id == victims.front() || !Planted(Bug::kOnlyFirstVictimReleased))
      core.shim.Released(id, ReleaseType::kPreempted);
  }
}

// Go: Allocation.MarkTriggeredPreemption (allocation.go)
void Trigger(Core& core, Ask& ask, NodeId node) {
  YKCHAOS_CHECK(ask.state == AskState::kPending);
  YKCHAOS_CHECK(!ask.triggered);
  ask.triggered = true;
  ask.last_attempt = core.now;
  ask.last_failure = AttemptFailure::kNone;
  Claim(core.AppOf(ask), ask);
  if (core.fixes.Has(Fix::kHoldFreedHeadroom)) Unsettle(core.AppOf(ask));
  core.journal.Triggered(ask.id, node);
  // YuniKorn never clears `triggered`, so an ask preempts only once. The fix looks at the ask again later.
  if (core.fixes.Has(Fix::kPreemptAgain))
    core.timers.insert({core.now + kPreemptionGap, Timer::Kind::kRetrigger, {}, ask.id});
  Reserve(core, ask, node);
}

void WithdrawTrigger(Core& core, Ask& ask) {
  YKCHAOS_CHECK(ask.state == AskState::kPending);
  YKCHAOS_CHECK(ask.triggered);
  YKCHAOS_CHECK(ask.victims_left == 0);
  ask.triggered = false;
  if (ask.reserved_node) core.TouchNode(ask.reserved_node);
  Unclaim(core.AppOf(ask), ask);
  Unsettle(core.AppOf(ask));
  core.journal.TriggerWithdrawn(ask.id);
}

// Root's max is the sum of all capacities, so in YuniKorn what one node is short of is missing from the others.
void FitRootToOverfullNode(Core& core, NodeId id) {
  if (!core.fixes.Has(Fix::kOverfullNodeSparesRoot)) return;
  Node& node = core.nodes[id];
  const bool is_overfull = node.present && !node.allocated.FitsStrict(node.capacity);
  if (!is_overfull && node.excess.empty()) return;
  const Resources excess = is_overfull ? Resources(node.capacity).RaiseTo(node.allocated) - node.capacity : Resources();
  const Resources change = excess - std::exchange(node.excess, excess);
  (core.root().max += change).Prune();
  core.root().excess += change;
}

void RescoreIfFixed(Core& core, NodeId id) {
  if (core.fixes.Has(Fix::kScoreForeignPods)) RefreshNode(core, id);
}

// Go: baseNodeCollection.NodeUpdated (node_collection.go)
void RefreshNode(Core& core, NodeId id) {
  FitRootToOverfullNode(core, id);
  Reindex(core, id, Score(core, core.nodes[id]));
}

}  // namespace ykchaos
