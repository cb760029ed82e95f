// Go: none. Only fixes use this code.
#include "core/scheduler/victim_sets.h"

#include <algorithm>
#include <utility>

#include "core/scheduler/guarantee_ledger.h"
#include "core/scheduler/queue_tree.h"
#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {
namespace {

bool NeighboursAllowWithout(const Core& core, const Ask& ask, NodeId node, std::span<const AskId> victims) {
  return core.predicates.NeighboursAllow(ask.id, node, [&core, &victims](AskId id) {
    return (core.asks.Contains(id) && core.asks[id].marked) || std::ranges::count(victims, id) > 0;
  });
}

// YuniKorn looks for no victims on a node that has room, whatever else keeps the ask off it.
bool IsBarredOnlyByNeighbours(const Core& core, const Ask& ask, NodeId node) {
  return ask.size->FitsStrict(core.nodes[node].available) && !NeighboursAllowWithout(core, ask, node, {});
}

void DropNeedless(const Core& core, const Ask& ask, Eviction& eviction) {
  // Sparing a pod that the ask has affinity to can make a victim needless that was looked at before.
  for (std::size_t before = 0; std::exchange(before, eviction.victims.size()) != eviction.victims.size();) {
    for (std::size_t i = eviction.victims.size(); i-- > 0;) {
      std::vector<AskId> others = eviction.victims;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      if (VictimsSuffice(core, ask, eviction.node, others)) eviction.victims = std::move(others);
    }
  }
}

class NodeSearch {
 public:
  NodeSearch(const Core& core, const Ask& ask, NodeId node, std::vector<AskId> candidates, GuaranteeLedger& ledger)
      : core_(core),
        ask_(ask),
        node_(node),
        ledger_(ledger),
        open_(std::move(candidates)),
        is_barred_(!NeighboursAllowWithout(core, ask, node, {})) {}

  // A backtracking search. It first tries with the next undecided candidate as a victim, and then without that one and
  // all of the same size and queue. Returns whether it found victims that suffice.
  bool Extend() {
    if (VictimsSuffice(core_, ask_, node_, taken_)) return true;
    if (budget_-- <= 0 || !AllOpenWouldSuffice()) return false;
    const std::vector<AskId> before = open_;
    const Ask& victim = core_.asks[open_.front()];
    if (victim.foreign() || ledger_.LeavesGuaranteesWhole(victim)) {
      open_.erase(open_.begin());
      ledger_.Take(victim);
      taken_.push_back(victim.id);
      if (Extend()) return true;
      taken_.pop_back();
      ledger_.PutBack(victim);
    }
    std::erase_if(open_, [&](AskId id) { return AreAlike(core_.asks[id], victim); });
    if (Extend()) return true;
    open_ = before;
    return false;
  }

  const std::vector<AskId>& taken() const { return taken_; }

 private:
  bool AllOpenWouldSuffice() const {
    std::vector<AskId> all = taken_;
    all.insert(all.end(), open_.begin(), open_.end());
    return VictimsSuffice(core_, ask_, node_, all);
  }

  bool AreAlike(const Ask& left, const Ask& right) const {
    // Only the pods of one workload share their size, and they have the same ports and labels too.
    if (is_barred_ && left.size != right.size) return false;
    if (*left.size != *right.size || left.foreign() != right.foreign()) return false;
    return left.foreign() || &core_.LeafOf(left) == &core_.LeafOf(right);
  }

  const Core& core_;
  const Ask& ask_;
  NodeId node_;
  GuaranteeLedger& ledger_;
  std::vector<AskId> open_;
  bool is_barred_;
  std::vector<AskId> taken_;
  int budget_ = 5000;
};

bool ShimAgrees(const Core& core, const Ask& ask, const Eviction& eviction) {
  std::vector<AskId> leaving = eviction.victims;
  for (const AskId id : core.nodes[eviction.node].allocations) {
    if (core.asks[id].marked) leaving.push_back(id);
  }
  // A victim on another node of the same zone may be all that still bars the ask.
  const auto is_leaving = [&](AskId id) { return std::ranges::count(leaving, id) > 0; };
  if (!core.predicates.NeighboursAllow(ask.id, eviction.node, is_leaving)) {
    for (const Ask& other : core.asks) {
      if (other.marked && other.node != eviction.node) leaving.push_back(other.id);
    }
  }
  return core.predicates.FitsWithout(ask.id, eviction.node, leaving, leaving.size()).has_value();
}

bool OnlyAReservationIsInTheWay(const Core& core, const Ask& ask, NodeId node) {
  const Node& host = core.nodes[node];
  return !host.reservations.empty() && ask.reserved_node != node && ask.size->FitsStrict(host.available) &&
         ask.size->FitsOpen(Headroom(core.LeafOf(ask)));
}

// For each node that has one, a lawful set of victims from the candidates that `is_allowed` accepts. Without
// `minds_room`, only for the nodes that have room already.
template <typename IsAllowed>
std::vector<Eviction> EvictionsByNode(const Core& core, const Ask& ask, const IsAllowed& is_allowed,
                                      bool minds_room = true) {
  const Queue* guaranteed = NearestGuaranteed(core.LeafOf(ask));
  if (guaranteed == nullptr && !Planted(Bug::kGuaranteeGateRemoved)) return {};
  GuaranteeLedger ledger(core, ask);
  if (guaranteed != nullptr && !ask.size->FitsSigned(ledger.OwnRemaining(*guaranteed))) return {};
  VictimCandidates candidates(core, ask);
  if (guaranteed != nullptr) candidates.DropLeavesUnder(*guaranteed);

  std::vector<Eviction> evictions;
  std::vector<AskId> on_node;
  for (const NodeId node : core.nodes.ids()) {
    if (!IsUsableForPreemption(core, ask, node)) continue;
    if (IsBarredOnlyByNeighbours(core, ask, node) ? !core.fixes.Has(Fix::kPreemptForPredicates) : !minds_room) continue;
    ledger.Reset();
    candidates.OnNode(node, on_node);
    std::erase_if(on_node, [&](AskId id) { return !is_allowed(id) || core.predicates.IsDrawnTo(ask.id, id); });
    NodeSearch search(core, ask, node, on_node, ledger);
    if (!search.Extend()) continue;
    Eviction eviction = {node, search.taken()};
    DropNeedless(core, ask, eviction);
    if (ShimAgrees(core, ask, eviction)) evictions.push_back(std::move(eviction));
  }
  return evictions;
}

}  // namespace

bool VictimsSuffice(const Core& core, const Ask& ask, NodeId node, std::span<const AskId> victims) {
  const Node& host = core.nodes[node];
  Resources room = host.available;
  for (const auto* residents : {&host.allocations, &host.foreign}) {
    for (const AskId id : *residents) {
      // A member that waits for its placeholder to go does not run yet, and is no reason to evict anybody.
      const bool is_free = core.asks[id].marked || core.asks[id].state == AskState::kSwapping;
      if (is_free || std::ranges::find(victims, id) != victims.end()) room += *core.asks[id].size;
    }
  }
  for (const AskId id : host.reservations) {
    if (core.asks[id].triggered) room -= *core.asks[id].size;
  }
  if (!ask.size->FitsStrict(room)) return false;

  for (const Queue* queue = &core.LeafOf(ask); !queue->IsRoot(); queue = queue->parent) {
    Resources headroom = SettledHeadroom(*queue);
    for (const AskId id : victims) {
      const Ask& victim = core.asks[id];
      if (!victim.foreign() && queue->Holds(core.LeafOf(victim))) headroom.AddOnOwnTypes(*victim.size);
    }
    if (!ask.size->FitsOpen(headroom)) return false;
  }
  return NeighboursAllowWithout(core, ask, node, victims);
}

void SpareNeedlessVictims(const Core& core, const Ask& ask, Eviction& eviction) {
  if (core.fixes.Has(Fix::kSpareNeedlessVictims)) DropNeedless(core, ask, eviction);
}

bool PassesFinalCheck(const Core& core, const Ask& ask, const Eviction& eviction) {
  // A foreign victim frees no headroom, so the proposal that allows one always has to check.
  const bool checked = core.fixes.Has(Fix::kVictimsMustSuffice) ||
                       std::ranges::any_of(eviction.victims, [&](AskId id) { return core.asks[id].foreign(); });
  return !checked || VictimsSuffice(core, ask, eviction.node, eviction.victims);
}

std::optional<Eviction> SearchAllVictimSets(const Core& core, const Ask& ask) {
  std::optional<Eviction> best;
  const bool minds_room = core.fixes.Has(Fix::kSearchAllVictimSets) || Planted(Bug::kGuaranteeGateRemoved);
  for (Eviction& eviction : EvictionsByNode(core, ask, [](AskId) { return true; }, minds_room)) {
    // With no victim needed, the ask either takes the node over or waits for the earlier victims to go.
    if (eviction.victims.empty()) {
      return OnlyAReservationIsInTheWay(core, ask, eviction.node) ? std::optional(eviction) : std::nullopt;
    }
    if (!best || eviction.victims.size() < best->victims.size()) best = std::move(eviction);
  }
  return best;
}

void SpareProtectedVictims(const Core& core, const Ask& ask, Eviction& eviction) {
  if (!core.fixes.Has(Fix::kProtectedVictimsLast)) return;
  const auto protection_of = [&](AskId id) { return core.asks[id].victim_tier().protection; };
  const auto replace = [&](AskId victim) {
    if (protection_of(victim) == 0) return false;
    const auto is_better = [&](AskId id) {
      return protection_of(id) < protection_of(victim) ||
             (id != victim && std::ranges::count(eviction.victims, id) > 0);
    };
    for (Eviction& other : EvictionsByNode(core, ask, is_better)) {
      if (other.victims.empty()) continue;
      eviction = std::move(other);
      return true;
    }
    return false;
  };
  // Each round trades a victim for less protected ones, so the rounds come to an end.
  for (bool replaced = true; replaced;) replaced = std::ranges::any_of(std::vector(eviction.victims), replace);
}

}  // namespace ykchaos
