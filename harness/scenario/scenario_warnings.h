// Warns of things that a scenario may validly say, but that its author is unlikely to have meant.
#pragma once

#include <string>
#include <vector>

#include "harness/scenario/scenario.h"

namespace ykchaos {

std::vector<std::string> WarningsAbout(const Scenario& scenario);

}  // namespace ykchaos
