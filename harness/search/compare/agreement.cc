#include "harness/search/compare/agreement.h"

#include <map>
#include <set>

#include <fmt/core.h>

#include "harness/search/compare/milestones.h"

namespace ykchaos {
namespace {

// The runs that ended in one way.
struct Observed {
  std::size_t runs = 0;
  std::string pods;
  const Recording* first = nullptr;
};

RunResult FinalStateOf(const Recording& recording) {
  RunResult result;
  AddFinalState(recording, result);
  return result;
}

// Plays the seeds again, since few scenarios need this and the histories of all seeds would be costly to keep.
std::string DescribeNearestSeed(const Target& model, const Scenario& scenario, FixSet fixes, std::size_t seeds,
                                const std::string& outcome, const Recording& real) {
  const Milestones real_milestones = MilestonesOf(real.history);
  std::string nearest;
  Parting latest = {kLongAgo, ""};
  for (std::size_t i = 0; i < seeds; ++i) {
    const Recording simulated = model.Play(scenario, scenario.seed + i, fixes);
    const Parting parting =
        FirstParting(real_milestones, "the binary", MilestonesOf(simulated.history), "the simulator")
            .value_or(Parting{kNever, "the core's totals are summed, and the binary ends with " + outcome});
    if (parting.at <= latest.at) continue;
    latest = parting;
    nearest = DescribePods(FinalStateOf(simulated));
  }
  return fmt::format("the nearest seed: {}\n  they first part where {}", nearest, latest.text);
}

}  // namespace

Agreement MeasureAgreement(const Target& model, std::span<const StoredRun> real_runs, FixSet fixes, std::size_t seeds) {
  const Scenario& scenario = real_runs.front().scenario;
  Agreement agreement = {scenario.name};
  std::map<std::string, Observed> real;
  std::set<Rule> rules_only_real;
  for (const StoredRun& run : real_runs) {
    if (!run.recording.doubt.empty() || run.recording.ending == Ending::kOutOfTime) continue;
    const RunResult result = ConcludeInFull(run.scenario, {}, run.recording);
    rules_only_real.merge(RulesBrokenIn(result));
    ++real.try_emplace(OutcomeOf(result), Observed{0, DescribePods(result), &run.recording}).first->second.runs;
    ++agreement.real_runs;
  }
  if (agreement.real_runs == 0) return agreement;

  std::map<std::string, std::size_t> seeds_with;
  for (std::size_t i = 0; i < seeds; ++i) {
    const Recording simulated = model.Play(scenario, scenario.seed + i, fixes);
    ++seeds_with[OutcomeOf(FinalStateOf(simulated))];
    // The oracles cost more than the run, so they stop once each rule that the binary broke has been seen.
    if (rules_only_real.empty()) continue;
    for (const Rule rule : RulesBrokenIn(Conclude(scenario, {}, simulated))) rules_only_real.erase(rule);
  }
  agreement.rules_only_real.assign(rules_only_real.begin(), rules_only_real.end());

  for (const auto& [outcome, observed] : real) {
    const double share = static_cast<double>(observed.runs) / static_cast<double>(agreement.real_runs);
    const std::size_t hits = seeds_with[outcome];
    agreement.precision += static_cast<double>(hits) / static_cast<double>(seeds);
    if (observed.runs > 1) agreement.real_against_real += share;
    if (hits * 100 >= seeds) {
      agreement.coverage += share;
      continue;
    }
    const std::string of_simulator = hits > 0
                                         ? "the simulator gives that too, but for only " + Plural(hits, "seed")
                                         : DescribeNearestSeed(model, scenario, fixes, seeds, outcome, *observed.first);
    agreement.differences.push_back(
        fmt::format("{} of the binary: {}\n  {}", Plural(observed.runs, "run"), observed.pods, of_simulator));
  }
  return agreement;
}

}  // namespace ykchaos
