// The plain-HTTP proxy between the scheduler and the API server, where the scheduler's calls meet their faults.
#pragma once

#include "harness/live/shared_run.h"

namespace ykchaos {

// Listens on loopback for as long as the process lives, and returns the port.
int StartFaultProxy(SharedRun& shared);

}  // namespace ykchaos
