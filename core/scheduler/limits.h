// What user and group limits and `maxapplications` allow an application.
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

Resources UserHeadroom(const Core& core, const Application& app);

// Only an application in state Accepted is ever held.
bool HeldByApplicationLimits(const Core& core, const Application& app);

}  // namespace ykchaos
