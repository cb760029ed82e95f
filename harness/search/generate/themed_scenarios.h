// Scenarios in which one part of the scheduler decides the outcome: sorting, placement, limits, gangs, quota
// preemption, DaemonSet pods or recovery. Call this only inside Generate (choices.h).
#pragma once

#include <optional>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// It has no name and no seed yet. None if the choices made no valid config.
std::optional<Scenario> ThemedScenario();

}  // namespace ykchaos
