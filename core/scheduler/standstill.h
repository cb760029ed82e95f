// Keeps a leaf's Standstill (notes.h): which applications are settled, and whether they are still stuck.
// Go: none. This only makes the model faster.
#pragma once

#include "core/scheduler/allowance.h"
#include "core/scheduler/core.h"

namespace ykchaos {

// An ask must be older than this to reserve a node.
inline constexpr Duration kReserveAge = 2s;

// To be called when a cycle has just tried the application in vain. An ask that time alone may move stays a newcomer.
void Settle(Core& core, Application& app, const Allowance& headroom);

// The same for the newcomers of a settled application. Those that time alone may move stay newcomers.
void SettleNewcomers(Core& core, Application& app, const Allowance& headroom);

// Whether the settled applications are sure to be stuck. If not, they may be so again once a cycle has used the room.
bool StandstillHolds(Core& core, Queue& leaf);

// Unsettles every application of the leaf.
void EndStandstill(const Core& core, Queue& leaf);

}  // namespace ykchaos
