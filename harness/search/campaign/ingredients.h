// What a scenario has beyond plain pods in plain queues. Once it is shrunk, these are what its failure needs, and they
// tell one cause from another where no fix and no stack does.
#pragma once

#include <set>
#include <string>

#include "harness/search/shrink/trial.h"

namespace ykchaos {

// Such as "gang", "restart" or "pod-bind-fault". They become part of the names that users accept findings by, so an
// ingredient is never renamed. `trial` is a run of the scenario.
std::set<std::string> IngredientsOf(const Scenario& scenario, const Trial& trial);

}  // namespace ykchaos
