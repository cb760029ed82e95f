// Random scenarios: tight clusters, pods of unequal size, and for each seed its own subset of the features.
#pragma once

#include <cstdint>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// Named generated-SEED, and playable on both targets.
Scenario GenerateScenario(std::uint64_t seed);

// With no name and no seed. Only inside Generate.
Scenario GenerateInside();

}  // namespace ykchaos
