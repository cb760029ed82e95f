// The settings that hold the scheduler back. A regression that ignores one shows only where that setting decides.
#pragma once

#include <cstddef>

#include "harness/stage/target.h"

namespace ykchaos {

inline constexpr std::size_t kLimitingSettings = 10;

// Whether lifting the setting of that number changes which pods run in the end.
bool SettingDecides(const Target& model, std::size_t setting, const Scenario& scenario, FixSet fixes);

}  // namespace ykchaos
