// Copies the simulated scheduler's books into the form that the oracles read.
// Go: core/pkg/webservice/state_dump.go
#pragma once

#include "harness/sim/shim.h"
#include "oracles/snapshot.h"

namespace ykchaos {

SchedulerBooks BooksOf(const Shim& shim, const Roster& roster);

}  // namespace ykchaos
