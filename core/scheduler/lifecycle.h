// An application's states, and the allocations and releases that move it between them.
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

// Places the application and tells the shim whether it was accepted.
void AdmitApplication(Core& core, const AppRequest& request);
// Destroys it, with whatever it still holds.
void RetireApplication(Core& core, Application& app);

void Enter(Core& core, Application& app, AppState state);
// New and Resuming go to Accepted; Accepted and Completing go to Running.
void Advance(Core& core, Application& app);
void CompleteIfIdle(Core& core, Application& app);
void FinishCompleting(Core& core, Application& app);

// An Accepted application counts against `maxapplications` from its first result in a cycle.
void NoteStarting(Application& app);

enum class Arrival : std::uint8_t { kPlaced, kRecovered, kReplacement };

// Books the ask, moves its application on and tells the shim.
void Allocate(Core& core, Ask& ask, NodeId node, Arrival arrival);
// Unbooks the ask and moves its application on.
void Deallocate(Core& core, Ask& ask, AskState next);

}  // namespace ykchaos
