#include "harness/search/compare/agreement.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include <fmt/core.h>

#include "harness/search/compare/milestones.h"

namespace ykchaos {
namespace {

struct Observed {
  std::size_t runs = 0;
  std::string pods;
  std::vector<Milestones> milestones;
};

struct Sample {
  void Add(const Scenario& scenario, const Recording& recording) {
    const RunResult result = ConcludeInFull(scenario, {}, recording);
    rules.merge(RulesBrokenIn(result));
    Observed& observed = outcomes[OutcomeOf(result)];
    ++observed.runs;
    observed.pods = DescribePods(result);
    observed.milestones.push_back(MilestonesOf(recording.history));
  }

  std::size_t RunsWith(const std::string& outcome) const {
    const auto found = outcomes.find(outcome);
    return found == outcomes.end() ? 0 : found->second.runs;
  }

  std::map<std::string, Observed> outcomes;
  std::set<Rule> rules;
};

std::string DescribeDifference(const std::string& outcome, const Observed& real, const Sample& simulated) {
  if (const std::size_t seeds = simulated.RunsWith(outcome); seeds > 0) {
    return fmt::format("{} of the binary: {}\n  the simulator gives that too, but for only {}",
                       Plural(real.runs, "run"), real.pods, Plural(seeds, "seed"));
  }
  const Observed* nearest = nullptr;
  Parting latest = {kLongAgo, ""};
  for (const auto& [other, observed] : simulated.outcomes) {
    for (const Milestones& of_seed : observed.milestones) {
      const Parting parting =
          FirstParting(real.milestones[0], "the binary", of_seed, "the simulator")
              .value_or(Parting{kNever, "the core's totals are summed, and the binary ends with " + outcome});
      if (parting.at <= latest.at) continue;
      latest = parting;
      nearest = &observed;
    }
  }
  return fmt::format("{} of the binary: {}\n  the nearest seed: {}\n  they first part where {}",
                     Plural(real.runs, "run"), real.pods, nearest == nullptr ? "" : nearest->pods, latest.text);
}

}  // namespace

Agreement MeasureAgreement(const Target& model, std::span<const StoredRun> real_runs, FixSet fixes, std::size_t seeds) {
  const Scenario& scenario = real_runs.front().scenario;
  Agreement agreement = {scenario.name};
  Sample real;
  for (const StoredRun& run : real_runs) {
    if (!run.recording.doubt.empty() || run.recording.ending == Ending::kOutOfTime) continue;
    real.Add(run.scenario, run.recording);
    ++agreement.real_runs;
  }
  if (agreement.real_runs == 0) return agreement;

  Sample simulated;
  for (std::size_t i = 0; i < seeds; ++i) simulated.Add(scenario, model.Play(scenario, scenario.seed + i, fixes));
  for (const auto& [outcome, observed] : real.outcomes) {
    const double share = static_cast<double>(observed.runs) / static_cast<double>(agreement.real_runs);
    const std::size_t hits = simulated.RunsWith(outcome);
    agreement.precision += static_cast<double>(hits) / static_cast<double>(seeds);
    if (observed.runs > 1) agreement.real_against_real += share;
    if (hits * 100 >= seeds) {
      agreement.coverage += share;
    } else {
      agreement.differences.push_back(DescribeDifference(outcome, observed, simulated));
    }
  }
  std::ranges::set_difference(real.rules, simulated.rules, std::back_inserter(agreement.rules_only_real));
  return agreement;
}

}  // namespace ykchaos
