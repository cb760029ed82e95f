// Holds the end of a run against the `outcome` that its scenario states.
#pragma once

#include "harness/scenario/scenario.h"
#include "harness/stage/recording.h"
#include "oracles/violation.h"

namespace ykchaos {

// One violation of `outcome-differs` for each statement that is not true.
Violations CheckStatedOutcome(const Scenario& scenario, const Recording& recording, std::size_t evictions);

}  // namespace ykchaos
