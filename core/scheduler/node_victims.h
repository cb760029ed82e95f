// The node that a preempting ask goes to, and the victims that make room there.
// Go: core/pkg/scheduler/objects/{predicates.go,preemption.go}
#pragma once

#include <optional>
#include <vector>

#include "core/scheduler/core.h"
#include "core/scheduler/guarantee_ledger.h"
#include "core/scheduler/victim_candidates.h"

namespace ykchaos {

struct Eviction {
  NodeId node;
  std::vector<AskId> victims;
};

// Whether the node is schedulable, large enough and not held by another ask.
bool IsUsableForPreemption(const Core& core, const Ask& ask, NodeId node);

// Lowers `sure_until` to the first time at which a like attempt on the same books might find other nodes or victims.
std::optional<Eviction> ChooseNode(const Core& core, const Ask& ask, Shortage shortage,
                                   const VictimCandidates& candidates, GuaranteeLedger& ledger, Time& sure_until);

}  // namespace ykchaos
