#include "harness/search/shrink/shrinker.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/base/signals.h"
#include "core/model/config_validation.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/search/shrink/cuts.h"
#include "harness/search/shrink/weight.h"

namespace ykchaos {
namespace {

Cuts CutsOf(const Scenario& scenario, const ShrinkRules& rules) {
  Cuts cuts;
  AddWaitCuts(cuts);
  AddRemovals(scenario, cuts);
  if (!rules.keep_queues) AddQueueCuts(scenario, cuts);
  AddPodCuts(scenario, cuts);
  AddFaultCuts(scenario, rules.target, rules.fixes, cuts);
  if (!scenario.keeps_sizes) AddAmountCuts(scenario, rules.keep_queues, cuts);
  AddTimeCuts(scenario, cuts);
  return cuts;
}

// None unless the result is a valid scenario, and lighter than `weight`.
std::optional<Scenario> Applied(const Cut& cut, const Scenario& scenario, std::int64_t weight) {
  Scenario smaller = scenario;
  cut(smaller);
  if (!MakeConsistent(smaller) || WeightOf(smaller) >= weight || !HasValidConfigs(smaller, scenario.queues.get()))
    return std::nullopt;
  return smaller;
}

}  // namespace

std::vector<Scenario> SmallerScenarios(const Scenario& scenario, const ShrinkRules& rules) {
  const std::int64_t weight = WeightOf(scenario);
  std::vector<Scenario> all;
  for (const Cut& cut : CutsOf(scenario, rules)) {
    if (std::optional<Scenario> smaller = Applied(cut, scenario, weight)) all.push_back(std::move(*smaller));
  }
  return all;
}

Scenario ShrinkInBatches(Scenario scenario, const ShrinkRules& rules, std::size_t at_once,
                         const ChooseCandidate& choose, const std::function<bool()>& goes_on) {
  // Each round begins with the cut that was last taken, since those before it have just failed.
  std::size_t first_cut = 0;
  const auto take_one_cut = [&] {
    const Cuts cuts = CutsOf(scenario, rules);
    const std::int64_t weight = WeightOf(scenario);
    for (std::size_t offset = 0; offset < cuts.size() && !Interrupted() && goes_on();) {
      std::vector<Scenario> candidates;
      std::vector<std::size_t> their_cuts;
      for (; offset < cuts.size() && candidates.size() < at_once; ++offset) {
        const std::size_t cut = (first_cut + offset) % cuts.size();
        std::optional<Scenario> smaller = Applied(cuts[cut], scenario, weight);
        if (!smaller) continue;
        candidates.push_back(std::move(*smaller));
        their_cuts.push_back(cut);
      }
      if (candidates.empty()) break;
      rules.on_progress(scenario);
      if (const std::optional<std::size_t> chosen = choose(candidates)) {
        scenario = std::move(candidates[*chosen]);
        first_cut = their_cuts[*chosen];
        return true;
      }
    }
    return false;
  };
  while (take_one_cut()) continue;
  return scenario;
}

Scenario Shrink(const Scenario& scenario, const ShrinkRules& rules, const std::function<bool(const Scenario&)>& holds) {
  const auto choose = [&](std::span<const Scenario> one) {
    return holds(one.front()) ? std::optional<std::size_t>(0) : std::nullopt;
  };
  return ShrinkInBatches(scenario, rules, 1, choose, [] { return true; });
}

}  // namespace ykchaos
