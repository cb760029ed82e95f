// Makes a scenario as simple as it can be while something still holds of it.
#pragma once

#include <functional>
#include <vector>

#include "harness/scenario/scenario.h"

namespace ykchaos {

struct ShrinkRules {
  // The scheduler that the scenario fails on, with the scenario's own seed.
  FixSet fixes;
  // The queue config is the user's, and no cut may touch it.
  bool keep_queues = false;
};

// Every scenario that is one cut away, and lighter.
std::vector<Scenario> SmallerScenarios(const Scenario& scenario, const ShrinkRules& rules);

// Walks the shrink tree to a scenario of which `holds` is true, and of no smaller one. Each scenario of which it is
// true is taken. It is not asked about `scenario` itself. An interrupt ends the walk where it is.
Scenario Shrink(const Scenario& scenario, const ShrinkRules& rules, const std::function<bool(const Scenario&)>& holds);

}  // namespace ykchaos
