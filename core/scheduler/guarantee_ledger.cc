// Go: core/pkg/scheduler/objects/{preemption.go,queue.go}
#include "core/scheduler/guarantee_ledger.h"

#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {

// Go: Preemptor.initQueueSnapshots (preemption.go), Queue.createPreemptionSnapshot (queue.go)
GuaranteeLedger::GuaranteeLedger(const Core& core, const Ask& ask)
    : core_(core), ask_(ask), ask_leaf_(core.LeafOf(ask)) {}

// If the asker's leaf has a guarantee of its own, YuniKorn ignores those of the queues above it.
// Go: QueuePreemptionSnapshot.GetRemainingGuaranteedResource (preemption.go)
bool GuaranteeLedger::IsIgnored(const Queue& queue) const {
  if (&queue == &ask_leaf_ || ask_leaf_.guaranteed.empty()) return false;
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
  for (const Line& line : lines_) line_of_[line.queue->index] = 0;
  lines_.clear();
}

Resources GuaranteeLedger::OwnRemaining(const Queue& queue) const {
  const std::uint32_t line = lines_.empty() ? 0 : line_of_[queue.index];
  return line == 0 ? Opening(queue) : lines_[line - 1].remaining;
}

void GuaranteeLedger::Move(const Queue& leaf, const Resources& amount, bool into_queue) {
  line_of_.resize(core_.queues.size());
  for (const Queue* queue = &leaf; queue != nullptr; queue = queue->parent) {
    if (queue->guaranteed.empty()) continue;
    std::uint32_t& position = line_of_[queue->index];
    if (position == 0) {
      lines_.push_back({queue, Opening(*queue)});
      position = static_cast<std::uint32_t>(lines_.size());
    }
    Line& line = lines_[position - 1];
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
    if (IsIgnored(*level)) break;
    remaining.LowerTo(OwnRemaining(*level));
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
    const Resources remaining = OwnRemaining(*queue);
    bool has_slack = IsIgnored(*queue);
    for (const ResourceType type : shared) has_slack = has_slack || (*victim.size)[type] <= -remaining[type];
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
