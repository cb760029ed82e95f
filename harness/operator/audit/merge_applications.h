// Makes a scenario of very many small applications fit a file.
#pragma once

#include <cstddef>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// Applications that are one submit each, and differ only by name, become one. Gangs are left alone, and so are the
// applications that a maxapplications counts. Returns how many were merged into another.
std::size_t MergeAlikeApplications(Scenario& scenario);

}  // namespace ykchaos
