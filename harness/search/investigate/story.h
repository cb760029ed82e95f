// The timeline of a failure, with the steps that it needs.
#pragma once

#include <vector>

#include "harness/search/investigate/conditions.h"
#include "oracles/history.h"
#include "reports/investigation.h"

namespace ykchaos {

// Fills in the timeline and the trigger.
void TellStory(const Scenario& scenario, const History& history, const ReportedViolation& violation,
               const std::vector<const Condition*>& needed, Investigation& investigation);

}  // namespace ykchaos
