// Chooses the few scenarios that there is time to play on the real binary.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "harness/search/campaign/campaign.h"

namespace ykchaos {

// Whether the live target can play it, and in a minute or two.
using IsPlayable = std::function<bool(const Scenario&)>;

// The `index`th of a campaign. The probes and the restraints take turns at being aimed at. It is mostly one on which
// the simulator breaks no rule, since a known defect would hide a regression under the same rule.
std::optional<Scenario> FreshScenario(const CampaignPlan& plan, std::uint64_t index, const IsPlayable& is_playable);

// Smaller scenarios on which the binary may still break a rule that the simulator does not, the smallest first.
// The boldest keep just what it takes to reach one of the probes that this one reaches.
std::vector<Scenario> LiveShrinks(const CampaignPlan& plan, const Scenario& scenario, Rule rule);

}  // namespace ykchaos
