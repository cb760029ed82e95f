// How much there is to read in a scenario. Shrinking only ever lowers it, and so ends.
#pragma once

#include <cstdint>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// Steps, pods and nodes count most, then settings, and then how large and how odd the numbers are.
std::int64_t WeightOf(const Scenario& scenario);

}  // namespace ykchaos
