// A scenario as the text that its reader takes, with defaults left out.
#pragma once

#include <string>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// Self-contained: its queue configs are inline.
std::string ScenarioText(const Scenario& scenario);

}  // namespace ykchaos
