// An application's states, and the allocations and releases that move it between them.
// Go: core/pkg/scheduler/{context.go,partition.go},
//     core/pkg/scheduler/objects/{application.go,application_state.go,queue.go}
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

// Places the application and tells the shim whether it was accepted.
void AdmitApplication(Core& core, const AppRequest& request);
// Removes the application from the core, with all the asks and allocations that it still holds.
void RetireApplication(Core& core, Application& app);

// Changes the application's state and tells the shim. The state must be new, and Completed and Failed are final.
void Enter(Core& core, Application& app, AppState state);
// New and Resuming go to Accepted; Accepted and Completing go to Running.
void Advance(Core& core, Application& app);
void CompleteIfIdle(Core& core, Application& app);
// Called when the application has been Completing for 30 s. It must still be in that state.
void FinishCompleting(Core& core, Application& app);

// An Accepted application counts against `maxapplications` from the first cycle that places or reserves for it.
void NoteStarting(Application& app);

enum class Arrival : std::uint8_t { kPlaced, kRecovered, kReplacement };

// Books the ask, moves its application on and tells the shim.
void Allocate(Core& core, Ask& ask, NodeId node, Arrival arrival);
// Unbooks the ask and moves its application on.
void Deallocate(Core& core, Ask& ask, AskState next);

}  // namespace ykchaos
