// Random scenarios: tight clusters, pods of unequal size, and for each seed its own subset of the features.
#pragma once

#include <cstdint>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// Named generated-SEED, and playable on both targets.
Scenario GenerateScenario(std::uint64_t seed);

// The scenario has no name and no seed yet. Call this only inside Generate (choices.h).
Scenario GenerateInside();

}  // namespace ykchaos
