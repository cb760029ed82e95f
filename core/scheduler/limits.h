// What user and group limits and `maxapplications` allow an application.
// Go: core/pkg/scheduler/objects/queue.go, core/pkg/scheduler/ugm/manager.go
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

// `with_claims` also counts the pending asks that have triggered preemption.
Resources UserHeadroom(Core& core, const Application& app, bool with_claims = false);

// Only an application in state Accepted is ever held.
bool HeldByApplicationLimits(Core& core, const Application& app);
// By the maxapplications of the queues alone.
bool IsAtApplicationLimit(const Queue& leaf);

// Gives the accounts the limits of `core.config`.
void ConfigureLimits(Core& core);

// Call this once an allocation is off its application's books, and before the application changes state.
void RefundLimits(Core& core, const Application& app, const Ask& ended);

}  // namespace ykchaos
