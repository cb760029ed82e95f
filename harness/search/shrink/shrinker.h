// Makes a scenario as simple as it can be while something still holds of it.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "harness/stage/target.h"

namespace ykchaos {

// Is told the smallest scenario so far, whenever a candidate is about to be tried.
using ShrinkProgress = std::function<void(const Scenario&)>;

struct ShrinkRules {
  // Shows which hits of a fault fire, with the scenario's own seed and these fixes.
  const Target& target;
  FixSet fixes;
  // The queue config is the user's, and no cut may touch it.
  bool keep_queues = false;
  ShrinkProgress on_progress = [](const Scenario&) {};
};

// Every scenario that is one cut away, and lighter.
std::vector<Scenario> SmallerScenarios(const Scenario& scenario, const ShrinkRules& rules);

// Says which of some candidates to go on from, if any.
using ChooseCandidate = std::function<std::optional<std::size_t>(std::span<const Scenario>)>;

// Cuts again and again, until no cut is chosen. Candidates are offered `at_once` at a time, for a target that is best
// played side by side. `goes_on` or an interrupt ends the walk where it is.
Scenario ShrinkInBatches(Scenario scenario, const ShrinkRules& rules, std::size_t at_once,
                         const ChooseCandidate& choose, const std::function<bool()>& goes_on);

// The same, taking each candidate of which `holds` is true. It is not asked about `scenario` itself.
Scenario Shrink(const Scenario& scenario, const ShrinkRules& rules, const std::function<bool(const Scenario&)>& holds);

}  // namespace ykchaos
