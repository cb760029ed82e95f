#include "harness/search/campaign/known_to_model.h"

#include "harness/scenario/scenario_edits.h"
#include "harness/search/campaign/ingredients.h"
#include "harness/search/shrink/shrinker.h"
#include "harness/search/shrink/times.h"
#include "harness/search/shrink/trial.h"

namespace ykchaos {

std::optional<ModelFailure> FindInModel(const CampaignPlan& plan, const Scenario& scenario,
                                        const std::vector<Rule>& rules, std::uint64_t seeds) {
  const FixSet fixes = plan.build.AllFixes();
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    const Trial trial = Try(*plan.model, scenario, seed, fixes);
    for (const Rule rule : rules) {
      if (!trial.Breaks(rule) || Try(*plan.model, scenario, seed, fixes | FixesOf(Profile::kFixed)).Breaks(rule))
        continue;
      ModelFailure failure = {scenario, rule};
      failure.scenario.seed = seed;
      return failure;
    }
  }
  return std::nullopt;
}

std::optional<ModelFailure> FindInPlainerModel(const CampaignPlan& plan, const Scenario& scenario,
                                               const std::vector<Rule>& rules) {
  constexpr std::uint64_t kSeedsOfEach = 8;
  const std::size_t ingredients = IngredientsOf(scenario, {}).size();
  for (const Scenario& plainer :
       SmallerScenarios(scenario, {*plan.model, plan.build.AllFixes(), plan.tree != nullptr})) {
    if (IngredientsOf(plainer, {}).size() >= ingredients) continue;
    if (std::optional<ModelFailure> failure = FindInModel(plan, plainer, rules, kSeedsOfEach)) return failure;
  }
  return std::nullopt;
}

std::optional<ModelFailure> FindNearbyInModel(const CampaignPlan& plan, const Scenario& scenario,
                                              const std::vector<Rule>& rules) {
  constexpr std::uint64_t kShareOfSeeds = 50;
  std::optional<ModelFailure> failure = FindInModel(plan, scenario, rules, plan.prediction_seeds);
  if (!failure) failure = FindInPlainerModel(plan, scenario, rules);
  Scenario counted = scenario;
  for (std::size_t slot = 0; slot < TimesOf(counted).size(); ++slot) {
    for (const Duration nudge : {100ms, -100ms, 400ms, -400ms, 1000ms, -1000ms}) {
      if (failure) return failure;
      Scenario nudged = scenario;
      Duration& time = *TimesOf(nudged)[slot].time;
      time += nudge;
      if (time > 0s && MakeConsistent(nudged))
        failure = FindInModel(plan, nudged, rules, plan.prediction_seeds / kShareOfSeeds);
    }
  }
  return failure;
}

}  // namespace ykchaos
