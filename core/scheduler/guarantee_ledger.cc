// Go: core/pkg/scheduler/objects/{preemption.go,queue.go}
#include "core/scheduler/guarantee_ledger.h"

#include <utility>

#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {

// Go: Preemptor.initQueueSnapshots (preemption.go), Queue.createPreemptionSnapshot (queue.go)
GuaranteeLedger::GuaranteeLedger(const Core& core, const Ask& ask)
    : core_(core), ask_(ask), ask_leaf_(core.LeafOf(ask)), line_of_(core.queues.size()) {
  lines_.reserve(core.queues.size());
  for (const auto& queue : core.queues) {
    if (queue->guaranteed.empty()) continue;
    line_of_[queue->index] = lines_.size();
    lines_.push_back({queue.get(), !ask_leaf_.guaranteed.empty() && IsAboveAsk(*queue), false, Opening(*queue)});
  }
}

// Go: QueuePreemptionSnapshot.GetRemainingGuaranteedResource (preemption.go)
bool GuaranteeLedger::IsAboveAsk(const Queue& queue) const {
  if (&queue == &ask_leaf_) return false;
  // YuniKorn compares the paths as plain text, and so takes root.team for an ancestor of root.team2.
  return core_.fixes.Has(Fix::kCompareWholeQueueNames) ? queue.Holds(ask_leaf_)
                                                       : ask_leaf_.path.starts_with(queue.path);
}

Resources GuaranteeLedger::Opening(const Queue& queue) const {
  Resources remaining = queue.guaranteed;
  remaining.SubtractOnOwnTypes(queue.allocated);
  if (!Planted(Bug::kMarkedVictimsStillCount)) remaining.AddOnOwnTypes(queue.preempting);
  if (core_.fixes.Has(Fix::kCountWaitingAskers)) remaining.SubtractOnOwnTypes(queue.claimed);
  return remaining;
}

// Go: Preemptor.duplicateQueueSnapshots (preemption.go)
void GuaranteeLedger::Reset() {
  for (Line& line : lines_) {
    if (std::exchange(line.touched, false)) line.remaining = Opening(*line.queue);
  }
}

void GuaranteeLedger::Move(const Queue& leaf, const Resources& amount, bool into_queue) {
  for (const Queue* queue = &leaf; queue != nullptr; queue = queue->parent) {
    if (queue->guaranteed.empty()) continue;
    Line& line = lines_[line_of_[queue->index]];
    line.touched = true;
    if (into_queue) {
      line.remaining.SubtractOnOwnTypes(amount);
    } else {
      line.remaining.AddOnOwnTypes(amount);
    }
  }
}

// Go: QueuePreemptionSnapshot.RemoveAllocation (preemption.go)
void GuaranteeLedger::Take(const Ask& victim) {
  if (!victim.foreign()) Move(core_.LeafOf(victim), *victim.size, false);
}

// Go: QueuePreemptionSnapshot.AddAllocation (preemption.go)
void GuaranteeLedger::PutBack(const Ask& victim) {
  if (!victim.foreign()) Move(core_.LeafOf(victim), *victim.size, true);
}

// Go: QueuePreemptionSnapshot.AddAllocation (preemption.go)
void GuaranteeLedger::Charge(const Resources& amount) { Move(ask_leaf_, amount, true); }

// Go: QueuePreemptionSnapshot.GetRemainingGuaranteedResource (preemption.go)
Resources GuaranteeLedger::Remaining(const Queue& queue) const {
  Resources remaining;
  for (const Queue* level = &queue; level != nullptr; level = level->parent) {
    if (level->guaranteed.empty()) continue;
    const Line& line = lines_[line_of_[level->index]];
    if (line.ignored) break;
    remaining.LowerTo(line.remaining);
  }
  return remaining;
}

// Go: isAskQueueUnderGuaranteed (preemption.go)
bool GuaranteeLedger::AskerIsWithinGuarantee() const {
  const Resources remaining = AskerRemaining();
  return !remaining.empty() && (remaining.NegativeTypes() & ask_.size->types()).empty();
}

// Go: isVictimQueueOverGuaranteed (preemption.go)
bool GuaranteeLedger::MayTake(const Ask& victim) const {
  if (victim.foreign()) return true;
  const Resources remaining = Remaining(core_.LeafOf(victim));
  if (!remaining.empty() && (remaining.NegativeTypes() & ask_.size->types()).empty()) return false;
  return !core_.fixes.Has(Fix::kKeepVictimGuarantee) || LeavesGuaranteesWhole(victim);
}

// Go: Preemptor.calculateVictimsByNode (preemption.go)
bool GuaranteeLedger::AskerHasRoomFor(const Ask& victim) const {
  if (victim.foreign()) return true;
  const Resources remaining = AskerRemaining();
  return !remaining.empty() && victim.size->FitsSigned(remaining);
}

bool GuaranteeLedger::LeavesGuaranteesWhole(const Ask& victim) const {
  for (const Queue* queue = &core_.LeafOf(victim); !queue->Holds(ask_leaf_); queue = queue->parent) {
    const TypeSet shared = queue->guaranteed.types() & victim.size->PositiveTypes();
    if (shared.empty()) continue;
    const Line& line = lines_[line_of_[queue->index]];
    bool has_slack = line.ignored;
    for (const ResourceType type : shared) has_slack = has_slack || (*victim.size)[type] <= -line.remaining[type];
    if (!has_slack) return false;
  }
  return true;
}

const Queue* NearestGuaranteed(const Queue& leaf) {
  const Queue* queue = &leaf;
  while (queue != nullptr && queue->guaranteed.empty()) queue = queue->parent;
  return queue;
}

}  // namespace ykchaos
