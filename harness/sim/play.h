// Simulates a scenario and judges it, in one call.
#pragma once

#include <cstdint>

#include "harness/sim/simulate.h"
#include "harness/verdict/conclusion.h"

namespace ykchaos {

inline RunResult Play(const Scenario& scenario, std::uint64_t seed, const Build& build, bool with_final_state = true) {
  const Recording recording = Simulate(scenario, {seed, build.AllFixes()});
  return (with_final_state ? ConcludeInFull : Conclude)(scenario, {seed, TargetKind::kSim, build}, recording);
}

// With the scenario's own seed, profile and fixes.
inline RunResult Play(const Scenario& scenario) { return Play(scenario, scenario.seed, Build::For(scenario)); }

}  // namespace ykchaos
