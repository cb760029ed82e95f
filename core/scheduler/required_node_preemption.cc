// Go: core/pkg/scheduler/objects/{preemption_utilities.go,required_node_preemptor.go}
#include "core/scheduler/required_node_preemption.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "core/base/errors.h"
#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/switches/planted_bugs.h"
#include "core/scheduler/victim_sets.h"

namespace ykchaos {
namespace {

// Go: PreemptionContext.filterAllocations (required_node_preemptor.go), SortAllocations (preemption_utilities.go)
std::vector<AskId> CandidatesInOrder(const Core& core, const Ask& ask) {
  std::vector<AskId> candidates;
  for (const AskId id : core.nodes[ask.required_node].allocations) {
    const Ask& other = core.asks[id];
    if (other.state == AskState::kBooked && !other.required_node && !other.marked && !other.released &&
        (other.priority <= ask.priority || Planted(Bug::kRequiredNodeIgnoresPriority))) {
      candidates.push_back(id);
    }
  }
  std::ranges::sort(candidates, {}, [&](AskId id) {
    const Ask& other = core.asks[id];
    const int protection = other.originator ? 2 : static_cast<int>(!other.preemptible);
    return std::tuple(protection, other.priority, -other.created, (*other.size)[kVcore], (*other.size)[kMemory],
                      core.draws.At("core.required.tie", other.key, ask.key).bits());
  });
  return candidates;
}

}  // namespace

// Go: PreemptionContext.tryPreemption, PreemptionContext.GetVictims (required_node_preemptor.go)
bool PreemptOnRequiredNode(Core& core, Ask& ask) {
  YKCHAOS_CHECK(ask.required_node);
  YKCHAOS_CHECK(ask.reserved_node == ask.required_node);
  YKCHAOS_CHECK(!ask.triggered);
  const Resources& available = core.nodes[ask.required_node].available;
  const bool counts_free_room = core.fixes.Has(Fix::kRequiredNodeCountsFreeRoom);
  Eviction eviction = {ask.required_node};
  Resources freed;
  for (const AskId id : CandidatesInOrder(core, ask)) {
    if (ask.size->FitsStrict(counts_free_room ? freed + available : freed)) break;
    const Resources& size = *core.asks[id].size;
    const TypeSet lacking = (*ask.size - freed - (counts_free_room ? available : Resources())).PositiveTypes();
    const TypeSet scarce = lacking & (*ask.size - available).PositiveTypes();
    if (core.fixes.Has(Fix::kRequiredNodeSkipsUselessVictims) && (scarce & size.PositiveTypes()).empty()) continue;
    freed += size;
    eviction.victims.push_back(id);
  }
  if (!ask.size->FitsStrict(freed + available)) {
    core.Note(Probe::kRequiredNodeFallsShort);
    return false;
  }
  SpareNeedlessVictims(core, ask, eviction);
  if (eviction.victims.empty() || !PassesFinalCheck(core, ask, eviction)) return false;
  core.Note(Probe::kRequiredNodePreempts);
  MarkVictims(core, eviction.victims, ask.id, PreemptionKind::kRequiredNode);
  Trigger(core, ask, ask.required_node);
  return true;
}

}  // namespace ykchaos
