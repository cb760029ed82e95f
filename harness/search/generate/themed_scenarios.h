// Scenarios in which one part of the scheduler decides the outcome: sorting, placement, limits, gangs, quota
// preemption, DaemonSet pods or recovery. Call this only inside Generate (choices.h).
#pragma once

#include <cstdint>
#include <optional>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// Any number stands for one of the themes. The scenario has no name and no seed yet. None if the choices made no valid
// config.
std::optional<Scenario> ThemedScenario(std::uint64_t theme);

}  // namespace ykchaos
