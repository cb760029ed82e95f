// Go: core/pkg/scheduler/objects/{preemption.go,queue.go}
#include "core/scheduler/victim_candidates.h"

#include <cstdint>
#include <limits>
#include <tuple>

#include "core/scheduler/queue_tree.h"
#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {

// Go: Queue.FindEligiblePreemptionVictims, Queue.findPreemptionFenceRoot (queue.go)
VictimCandidates::VictimCandidates(const Core& core, const Ask& ask)
    : core_(core),
      ask_(ask),
      tie_salt_(core.draws.At("core.victim.tie", ask.key, ask.attempts).bits()),
      ceilings_(core.queues.size(), kNoVictims) {
  const auto lift = [](std::int64_t rank, const Queue& queue) {
    return queue.settings.priority_offset + (queue.settings.priority_fence ? 0 : rank);
  };
  const Queue* queue = &core.LeafOf(ask);
  std::int64_t rank = lift(ask.priority, *queue);
  while (!queue->IsRoot()) {
    const Queue& parent = *queue->parent;
    const Queue& fenced = Planted(Bug::kFenceInherited) ? parent : *queue;
    if (fenced.settings.preemption_policy == PreemptionPolicy::kFence && !Planted(Bug::kFenceIgnored)) {
      core.Note(Probe::kPreemptionFence);
      break;
    }
    const std::int64_t lifted = lift(rank, parent);
    // YuniKorn adds the common ancestor's priority offset to the ask's priority, but not to that of its victims.
    const std::int64_t compared = core.fixes.Has(Fix::kIgnoreSharedOffset) ? rank : lifted;
    for (const Queue* sibling : parent.children) {
      if (sibling != queue) Descend(*sibling, compared, false);
    }
    AddOwnPods(parent, compared, false);
    rank = lifted;
    queue = &parent;
  }
}

// Go: Queue.findEligiblePreemptionVictims (queue.go)
void VictimCandidates::Descend(const Queue& queue, std::int64_t ceiling, bool priority_fenced) {
  if (queue.settings.priority_fence && !Planted(Bug::kPriorityFenceIgnored)) {
    core_.Note(Probe::kPriorityFence);
    // YuniKorn also looks at the offset of a fence that an outer fence should hide.
    const bool is_hidden = priority_fenced && core_.fixes.Has(Fix::kOuterFenceHidesOffsets);
    if (!is_hidden && queue.settings.priority_offset > ceiling) return;
    priority_fenced = true;
  } else {
    ceiling -= Planted(Bug::kVictimOffsetNegated) ? -queue.settings.priority_offset : queue.settings.priority_offset;
  }
  if (SeenContents(core_, queue).children) {
    for (const Queue* child : queue.children) Descend(*child, ceiling, priority_fenced);
  }
  AddOwnPods(queue, ceiling, priority_fenced);
}

// Go: Queue.findEligiblePreemptionVictims (queue.go)
void VictimCandidates::AddOwnPods(const Queue& queue, std::int64_t ceiling, bool priority_fenced) {
  if (queue.victim_tiers.empty() || !SeenContents(core_, queue).applications) return;
  if (queue.settings.preemption_policy == PreemptionPolicy::kDisabled && !Planted(Bug::kDisabledPolicyIgnored)) {
    core_.Note(Probe::kDisabledLeaf);
    return;
  }
  if (Planted(Bug::kEqualPrioritySpared)) --ceiling;
  leaves_.push_back(&queue);
  ceilings_[queue.index] =
      priority_fenced || Planted(Bug::kVictimPriorityIgnored) ? std::numeric_limits<std::int64_t>::max() : ceiling;
}

// Go: Queue.findPreemptionFenceRoot (queue.go)
void VictimCandidates::KeepBelowFullQueue() {
  const Queue* fence = &core_.LeafOf(ask_);
  while (!fence->IsRoot() && (fence->allocated + *ask_.size).FitsOpen(EffectiveMax(*fence))) fence = fence->parent;
  KeepLeavesUnder(*fence);
}

void VictimCandidates::KeepLeavesUnder(const Queue& queue) {
  if (!queue.IsRoot()) DropLeaves([&](const Queue& leaf) { return !queue.Holds(leaf); });
}

// Go: Queue.findEligiblePreemptionVictims (queue.go)
void VictimCandidates::DropLeavesWithinGuarantee(const GuaranteeLedger& ledger) {
  DropLeaves([&](const Queue& leaf) {
    const Resources remaining = ledger.Remaining(leaf);
    return !remaining.empty() && remaining.NegativeTypes().empty();
  });
}

void VictimCandidates::DropLeavesUnder(const Queue& queue) {
  DropLeaves([&](const Queue& leaf) { return queue.Holds(leaf); });
}

// Go: Queue.findEligiblePreemptionVictims (queue.go)
bool VictimCandidates::IsCandidate(const Ask& allocation) const {
  return allocation.state == AskState::kBooked && !allocation.marked && !allocation.released &&
         (!allocation.required_node || Planted(Bug::kDaemonsAreVictims)) &&
         allocation.priority <= ceilings_[core_.LeafOf(allocation).index] &&
         !(allocation.size->types() & ask_.size->types()).empty();
}

// Go: sortVictimsForPreemption, compareAllocationLess (preemption.go)
void VictimCandidates::Sort(std::vector<AskId>& candidates) const {
  std::ranges::sort(candidates, {}, [&](AskId id) {
    const Ask& candidate = core_.asks[id];
    return std::tuple(candidate.victim_tier(), Mix(candidate.key ^ tie_salt_), id);
  });
}

// Go: Preemptor.initWorkingState (preemption.go)
void VictimCandidates::OnNode(NodeId node, std::vector<AskId>& candidates) const {
  candidates.clear();
  candidates.reserve(core_.nodes[node].allocations.size());
  for (const AskId id : core_.nodes[node].allocations) {
    if (IsCandidate(core_.asks[id])) candidates.push_back(id);
  }
  if (candidates.size() > 1) Sort(candidates);
  if (core_.fixes.Has(Fix::kForeignVictims)) AddForeign(node, candidates);
}

bool VictimCandidates::HaveUnlikeTies(const std::vector<AskId>& candidates) const {
  return std::ranges::adjacent_find(candidates, [&](AskId first, AskId second) {
           const Ask& one = core_.asks[first];
           const Ask& other = core_.asks[second];
           if (one.foreign() || other.foreign()) return true;
           const Shape shape = core_.predicates.ShapeOf(first);
           return one.victim_tier() == other.victim_tier() &&
                  (shape == kUniqueShape || shape != core_.predicates.ShapeOf(second) ||
                   &core_.LeafOf(one) != &core_.LeafOf(other));
         }) != candidates.end();
}

void VictimCandidates::AddForeign(NodeId node, std::vector<AskId>& candidates) const {
  std::vector<AskId> foreign;
  for (const AskId id : core_.nodes[node].foreign) {
    const Ask& pod = core_.asks[id];
    if (!pod.is_static && !pod.required_node && !pod.marked && pod.priority < ask_.priority &&
        !(pod.size->types() & ask_.size->types()).empty()) {
      foreign.push_back(id);
    }
  }
  Sort(foreign);
  const auto priority_of = [&](AskId id) { return core_.asks[id].priority; };
  std::ranges::stable_sort(foreign, {}, priority_of);

  const bool mixed = core_.fixes.Has(Fix::kForeignVictimsByPriority);
  auto place = candidates.begin();
  for (const AskId id : foreign) {
    while (mixed && place != candidates.end() && priority_of(*place) < priority_of(id)) ++place;
    place = candidates.insert(place, id) + 1;
  }
}

std::optional<VictimTier> VictimCandidates::NextTier(const std::optional<VictimTier>& previous) const {
  std::optional<VictimTier> next;
  for (const Queue* leaf : leaves_) {
    const auto tier = previous ? leaf->victim_tiers.upper_bound(*previous) : leaf->victim_tiers.begin();
    if (tier != leaf->victim_tiers.end() && (!next || tier->first < *next)) next = tier->first;
  }
  return next;
}

void VictimCandidates::InTier(const VictimTier& tier, std::vector<AskId>& candidates) const {
  candidates.clear();
  for (const Queue* leaf : leaves_) {
    const auto members = leaf->victim_tiers.find(tier);
    if (members == leaf->victim_tiers.end()) continue;
    for (const AskId id : members->second) {
      if (IsCandidate(core_.asks[id])) candidates.push_back(id);
    }
  }
  Sort(candidates);
}

}  // namespace ykchaos
