// Chooses the few scenarios that there is time to play on the real binary.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/search/campaign/campaign.h"

namespace ykchaos {

// The `index`th of a campaign. The probes and the limiting settings take turns at being aimed at. It is mostly one on
// which the simulator breaks no rule, since a known defect would hide a regression under the same rule.
std::optional<Scenario> FreshScenario(const CampaignPlan& plan, std::uint64_t index, const Target& binary);

// Much smaller scenarios on which the binary may still break a rule that the model does not, the smallest first. Each
// keeps just what it takes to reach some of the probes that this one reaches.
std::vector<Scenario> GuessesAtTheCause(const CampaignPlan& plan, const Scenario& scenario, Rule rule);

}  // namespace ykchaos
