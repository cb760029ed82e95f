// The settings that hold the scheduler back. A regression that ignores one shows only where that setting decides.
#pragma once

#include <cstddef>

#include "harness/scenario/scenario.h"

namespace ykchaos {

inline constexpr std::size_t kRestraintCount = 10;

// Whether lifting the restraint of that number changes which pods run in the end.
bool RestraintDecides(std::size_t restraint, const Scenario& scenario, FixSet fixes);

}  // namespace ykchaos
