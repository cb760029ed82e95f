// Measures how much there is to read in a scenario. The shrinker accepts only cuts that lower it, so it always ends.
#pragma once

#include <cstdint>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// Steps, pods and nodes count most, then settings, and then how large and how odd the numbers are.
std::int64_t WeightOf(const Scenario& scenario);

}  // namespace ykchaos
