// Which queue an application goes to.
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

// Creates the queue if a rule allows that. Null rejects the application.
Queue* PlaceApplication(Core& core, const AppRequest& app);

}  // namespace ykchaos
