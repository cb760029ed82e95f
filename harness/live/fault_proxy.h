// The plain-HTTP proxy between the scheduler and the API server, where the scheduler's calls meet their faults.
#pragma once

#include "harness/live/link_state.h"

namespace ykchaos {

// Listens on loopback for as long as the process lives, and returns the port.
int StartFaultProxy(Link& link);

}  // namespace ykchaos
