#include "harness/search/shrink/failure.h"

#include <algorithm>
#include <utility>

#include "core/base/workers.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/shrink/shrinker.h"
#include "harness/search/shrink/times.h"
#include "harness/search/shrink/trial.h"
#include "harness/search/shrink/weight.h"

namespace ykchaos {
namespace {

bool ShowsOn(const Target& model, const Scenario& scenario, std::uint64_t seed, const Failure& failure) {
  const auto breaks = [&](FixSet added) {
    return Try(model, scenario, seed, failure.fixes | added).Breaks(failure.rule);
  };
  return breaks(failure.despite) && (failure.despite.empty() || breaks({})) &&
         (failure.cured_by.empty() || !breaks(failure.despite | failure.cured_by));
}

// Stops counting once `least` is out of reach.
std::uint64_t CountFailingSeeds(const Target& model, const Scenario& scenario, const Failure& failure,
                                std::uint64_t seeds, std::uint64_t least) {
  std::uint64_t failing = 0;
  for (std::uint64_t seed = 1; seed <= seeds && failing + seeds - seed + 1 >= least; ++seed) {
    if (TryAsIfLive(model, scenario, seed, failure.fixes | failure.despite).Breaks(failure.rule)) ++failing;
  }
  return failing;
}

// A failure that hangs on a race is often certain once one step comes a little earlier or later.
Scenario Steadied(const Target& model, Scenario scenario, const Failure& failure) {
  std::uint64_t failing = CountFailingSeeds(model, scenario, failure, kSteadySeeds, 0);
  for (std::size_t slot = 0; slot < TimesOf(scenario).size() && failing < kSteadySeeds; ++slot) {
    for (const Duration nudge : {5s, 1s, -1s, 2s}) {
      Scenario nudged = scenario;
      Duration& time = *TimesOf(nudged)[slot].time;
      time += nudge;
      if (time < 1s || failing == kSteadySeeds || !MakeConsistent(nudged)) continue;
      const std::uint64_t wanted = std::min(failing + 4, kSteadySeeds);
      if (!ShowsOn(model, nudged, nudged.seed, failure)) continue;
      const std::uint64_t now_failing = CountFailingSeeds(model, nudged, failure, kSteadySeeds, wanted);
      if (now_failing < wanted) continue;
      failing = now_failing;
      scenario = std::move(nudged);
    }
  }
  return scenario;
}

Scenario AsItsFileReads(const Scenario& scenario) {
  Scenario read = ParseScenario(ScenarioText(scenario));
  read.require.clear();
  read.outcome = {};
  return read;
}

ShrunkFailure ShrinkOnModel(const Target& model, const Scenario& scenario, const Failure& failure,
                            const ShrinkOptions& options) {
  std::uint64_t failing = CountFailingSeeds(model, scenario, failure, options.watched_seeds, 0);
  const Scenario smallest =
      Shrink(scenario, {model, failure.fixes, options.keep_queues}, [&](const Scenario& candidate) {
        if (!ShowsOn(model, candidate, candidate.seed, failure)) return false;
        const std::uint64_t still_failing =
            CountFailingSeeds(model, candidate, failure, options.watched_seeds, failing);
        failing = std::max(failing, still_failing);
        return still_failing == failing;
      });
  ShrunkFailure shrunk = {AsItsFileReads(Steadied(model, smallest, failure))};
  YKCHAOS_CHECK(ShowsOn(model, shrunk.scenario, shrunk.scenario.seed, failure));
  shrunk.seeds = SeedsThatBreak(model, shrunk.scenario, failure.fixes, failure.rule, kSteadySeeds, TryAsIfLive);
  if (!shrunk.seeds.empty() && ShowsOn(model, shrunk.scenario, shrunk.seeds[0], failure))
    shrunk.scenario.seed = shrunk.seeds[0];
  return shrunk;
}

// Plays candidates side by side on a target that may not repeat itself.
class RepeatedTrials {
 public:
  RepeatedTrials(const Target& target, const Failure& failure, const ShrinkOptions& options)
      : target_(target), failure_(failure), options_(options) {}

  std::optional<std::size_t> LightestThatFails(std::span<const Scenario> candidates) {
    std::optional<std::size_t> lightest;
    Work work = {.pieces = candidates.size()};
    work.produce = [&](std::size_t index) { return Play(candidates[index]); };
    work.consume = [&](std::size_t index, const std::string& marks) {
      runs_ += marks.size();
      if (std::ranges::count(marks, kFailed) < kFailuresNeeded) return;
      if (!lightest || WeightOf(candidates[index]) < WeightOf(candidates[*lightest])) lightest = index;
    };
    if (options_.jobs > 1) {
      RunInWorkers(work, options_.jobs);
    } else {
      for (std::size_t index = 0; index < candidates.size(); ++index) work.consume(index, work.produce(index));
    }
    return lightest;
  }

  std::uint64_t runs() const { return runs_; }

 private:
  static constexpr char kFailed = 'x';
  // With one, the walk would drift toward scenarios that fail only by luck.
  static constexpr int kFailuresNeeded = 2;

  // One mark for each run.
  std::string Play(const Scenario& candidate) const {
    std::string marks;
    if (!target_.CanPlay(candidate) || !options_.allows(candidate)) return marks;
    for (std::uint64_t misses = 0; misses < options_.tries && std::ranges::count(marks, kFailed) < kFailuresNeeded;) {
      const bool fails = Try(target_, candidate, candidate.seed, failure_.fixes).Breaks(failure_.rule);
      marks += fails ? kFailed : '.';
      misses = fails ? 0 : misses + 1;
    }
    return marks;
  }

  const Target& target_;
  const Failure& failure_;
  const ShrinkOptions& options_;
  std::uint64_t runs_ = 0;
};

ShrunkFailure ShrinkOnBinary(const Target& binary, Scenario scenario, const Failure& failure,
                             const ShrinkOptions& options) {
  RepeatedTrials trials(binary, failure, options);
  if (const std::optional<std::size_t> guess = trials.LightestThatFails(options.guesses))
    scenario = options.guesses[*guess];
  const Scenario smallest = ShrinkInBatches(
      std::move(scenario), {options.guide != nullptr ? *options.guide : binary, failure.fixes, options.keep_queues},
      options.jobs, [&](std::span<const Scenario> candidates) { return trials.LightestThatFails(candidates); },
      [&] { return std::chrono::steady_clock::now() < options.deadline; });
  return {.scenario = AsItsFileReads(smallest), .runs = trials.runs()};
}

}  // namespace

ShrunkFailure ShrinkFailure(const Target& target, const Scenario& scenario, const Failure& failure,
                            const ShrinkOptions& options) {
  return target.IsModel() ? ShrinkOnModel(target, scenario, failure, options)
                          : ShrinkOnBinary(target, scenario, failure, options);
}

}  // namespace ykchaos
