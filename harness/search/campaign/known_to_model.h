// Whether a failure on the binary is one of the defects that the model has.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/search/campaign/campaign.h"

namespace ykchaos {

// A scenario, with its seed, on which the model breaks the rule because of a defect that some fix removes.
struct ModelFailure {
  Scenario scenario;
  Rule rule{};
};

// Looks for one of `rules` with the seeds 1 to `seeds`.
std::optional<ModelFailure> FindInModel(const CampaignPlan& plan, const Scenario& scenario,
                                        const std::vector<Rule>& rules, std::uint64_t seeds);

// Looks in the scenario less any one of its ingredients. Where several disturbances meet, the model may miss a defect
// of its own that the binary shows, and finds it once one of them is gone.
std::optional<ModelFailure> FindInPlainerModel(const CampaignPlan& plan, const Scenario& scenario,
                                               const std::vector<Rule>& rules);

// Does both with more seeds. It also moves each step a little, since the binary may meet a race at a moment at which
// the model just misses it. This is for a shrunk scenario, which has little left that could fail for another reason.
std::optional<ModelFailure> FindNearbyInModel(const CampaignPlan& plan, const Scenario& scenario,
                                              const std::vector<Rule>& rules);

}  // namespace ykchaos
