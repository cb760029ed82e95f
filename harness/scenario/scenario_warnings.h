// What a scenario may say, and its author hardly meant.
#pragma once

#include <string>
#include <vector>

#include "harness/scenario/scenario.h"

namespace ykchaos {

std::vector<std::string> WarningsAbout(const Scenario& scenario);

}  // namespace ykchaos
