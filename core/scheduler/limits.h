// What user and group limits and `maxapplications` allow an application.
// Go: core/pkg/scheduler/objects/queue.go, core/pkg/scheduler/ugm/manager.go
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

// `with_claims` also counts the pending asks that have triggered preemption.
Resources UserHeadroom(const Core& core, const Application& app, bool with_claims = false);

// Only an application in state Accepted is ever held.
bool HeldByApplicationLimits(const Core& core, const Application& app);

}  // namespace ykchaos
