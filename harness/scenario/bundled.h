// The scenarios that are compiled into the program, from the folder scenarios/.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// The preemption chaos suite first, then the folders below it.
std::vector<std::string> BundledScenarioNames();

// Whether it is in scenarios/ itself, and not in a folder below.
bool IsInChaosSuite(std::string_view name);

// Throws BadValue for an unknown name.
Scenario LoadBundledScenario(std::string_view name);

}  // namespace ykchaos
