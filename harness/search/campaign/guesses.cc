#include "harness/search/campaign/guesses.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>

#include "harness/scenario/scenario_writer.h"
#include "harness/search/shrink/shrinker.h"
#include "harness/search/shrink/trial.h"
#include "harness/search/shrink/weight.h"

namespace ykchaos {

std::vector<Scenario> GuessesAtTheCause(const CampaignPlan& plan, const Scenario& scenario, Rule rule) {
  const Target& model = *plan.model;
  const ShrinkRules rules = {model, plan.build.AllFixes(), plan.tree != nullptr};
  const Trial whole = Try(model, scenario, scenario.seed, rules.fixes);
  std::map<std::pair<std::int64_t, std::string>, Scenario> bold;
  const auto add_keeping = [&](const std::vector<Probe>& kept) {
    Scenario small = Shrink(scenario, rules, [&](const Scenario& candidate) {
      return std::ranges::all_of(
          std::array{scenario.seed, scenario.seed + 1, scenario.seed + 2}, [&](std::uint64_t seed) {
            const Trial trial = Try(model, candidate, seed, rules.fixes);
            return !trial.Breaks(rule) &&
                   std::ranges::all_of(kept, [&](Probe probe) { return trial.probes.Has(probe); });
          });
    });
    if (WeightOf(small) < WeightOf(scenario))
      bold.try_emplace({WeightOf(small), ScenarioText(small)}, std::move(small));
  };
  std::vector<Probe> reached;
  for (const ProbeInfo& probe : kProbeTable) {
    if (!whole.probes.Has(probe.id)) continue;
    reached.push_back(probe.id);
    add_keeping({probe.id});
  }
  if (!reached.empty()) add_keeping(reached);
  std::vector<Scenario> guesses;
  guesses.reserve(bold.size());
  for (auto& [order, small] : bold) guesses.push_back(std::move(small));
  return guesses;
}

}  // namespace ykchaos
