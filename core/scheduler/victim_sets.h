// Questions about a whole set of victims. YuniKorn 1.9.0 never asks them.
// Go: none. Only fixes use this code.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/scheduler/core.h"
#include "core/scheduler/node_victims.h"
#include "core/scheduler/victim_candidates.h"

namespace ykchaos {

// Whether the ask fits the node, its neighbours there, and every configured max once these and all earlier victims are
// gone, and the asks that marked those are placed.
bool VictimsSuffice(const Core& core, const Ask& ask, NodeId node, std::span<const AskId> victims);

// With the fix spare-needless-victims, drops each victim that the ask would fit without, from the last to the first.
void SpareNeedlessVictims(const Core& core, const Ask& ask, Eviction& eviction);

// With the fix victims-must-suffice, or with a foreign victim, returns whether the victims suffice. Otherwise true.
bool PassesFinalCheck(const Core& core, const Ask& ask, const Eviction& eviction);

// Looks at every lawful set of victims on each node, up to a budget. A result with no victims is a node that has
// room, and only needs its reservation taken over.
std::optional<Eviction> SearchAllVictimSets(const Core& core, const Ask& ask);

// With the fix protected-victims-last, looks on every node for less protected pods to take in place of each victim.
void SpareProtectedVictims(const Core& core, const Ask& ask, Eviction& eviction);

}  // namespace ykchaos
