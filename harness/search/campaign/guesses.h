// Bold cuts for a target that is too slow to be shrunk on one cut at a time.
#pragma once

#include <vector>

#include "harness/search/campaign/campaign.h"

namespace ykchaos {

// Much smaller scenarios on which the binary may still break a rule that the model does not, the smallest first. Each
// keeps just what it takes to reach some of the probes that this one reaches.
std::vector<Scenario> GuessesAtTheCause(const CampaignPlan& plan, const Scenario& scenario, Rule rule);

}  // namespace ykchaos
