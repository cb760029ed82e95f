// What user and group limits and `maxapplications` allow an application.
// Go: core/pkg/scheduler/objects/queue.go, core/pkg/scheduler/ugm/manager.go
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

// `with_claims` also counts the pending asks that have triggered preemption.
Resources UserHeadroom(const Core& core, const Application& app, bool with_claims = false);

// Only an application in state Accepted is ever held.
bool HeldByApplicationLimits(const Core& core, const Application& app);

// YuniKorn chooses an application's group when it first looks at one of its asks. A reload changes that choice only if
// it takes that group's limits away. Call the first of these before a reload, and the second after it.
void KeepGroups(Core& core);
void ForgetGroupsWithoutLimits(Core& core);

}  // namespace ykchaos
