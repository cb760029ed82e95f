// The simulated target: one scenario and one seed, in virtual time, on the calling thread.
#pragma once

#include <cstdint>

#include "harness/scenario/scenario.h"
#include "harness/stage/recording.h"

namespace ykchaos {

struct SimOptions {
  std::uint64_t seed = 1;
  FixSet fixes;
  // Whether idle cycles, and the idle parts of a cycle, are skipped. Off is only slower. It exists to show that.
  bool skip_idle_cycles = true;
};

Recording Simulate(const Scenario& scenario, const SimOptions& options);

}  // namespace ykchaos
