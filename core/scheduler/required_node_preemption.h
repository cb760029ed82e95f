// Making room for a DaemonSet's ask on the one node that it can use. Guarantees, fences and delays play no part.
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

// Returns whether it marked victims.
bool PreemptOnRequiredNode(Core& core, Ask& ask);

}  // namespace ykchaos
