// The virtual target: a scenario on the user's own scheduler binary, in virtual time, with a simulated API server.
// Linux on x86-64 only.
#pragma once

#include <cstdint>

#include "harness/real/binary_run.h"

namespace ykchaos {

// Throws std::runtime_error, with the remedy, if runs cannot be isolated here or a program's time cannot be taken over.
void PrepareVirtualRuns();

// Forks, so no other thread may exist. The seed drives the faults, the latencies and Go's own random choices.
// Throws std::runtime_error if the scheduler does not start, makes a call that is not known, or ykchaos is interrupted.
BinaryRecording PlayVirtual(const Scenario& scenario, std::uint64_t seed, const BinaryOptions& options);

}  // namespace ykchaos
