// Tells the failures that are worth shrinking from the thousands that repeat a cause. A failure is a repeat if it goes
// away with the fixes that were found for its rule.
#pragma once

#include <array>
#include <optional>

#include "harness/search/campaign/finding.h"
#include "harness/search/shrink/trial.h"

namespace ykchaos {

class Triage {
 public:
  Triage(const Target& model, const Build& build, bool keep_queues)
      : model_(model), build_(build), fixes_(build.AllFixes()), keep_queues_(keep_queues) {}

  // `trial` is the scenario's own seed on the build.
  std::optional<Finding> Examine(const Scenario& scenario, const Trial& trial);

 private:
  struct Record {
    FixSet cures;
    // Counts the shrinks that found no new cure, or that ended at a failure which no fix removes.
    int fruitless = 0;
  };

  std::optional<Failure> FindNewFailure(const Scenario& scenario, const Trial& trial);

  const Target& model_;
  Build build_;
  FixSet fixes_;
  bool keep_queues_;
  std::array<Record, kRuleCount> records_;
};

}  // namespace ykchaos
