#include "harness/search/shrink/failure.h"

#include <algorithm>
#include <set>
#include <sstream>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "core/base/errors.h"
#include "core/base/workers.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/shrink/cuts.h"
#include "harness/search/shrink/shrinker.h"
#include "harness/search/shrink/times.h"
#include "harness/search/shrink/trial.h"
#include "harness/search/shrink/weight.h"

namespace ykchaos {
namespace {

// A default that takes the place of a setting, such as a gang's timeout of 15 minutes, would make the replay slow.
Duration LongestAfterCut(Duration length) { return std::max<Duration>(length + 5s, kLongWait); }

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
  try {
    Scenario read = ParseScenario(ScenarioText(scenario));
    read.require.clear();
    read.outcome = {};
    return read;
  } catch (const InputError& error) {
    // The user's input is not to blame, and a search must go on.
    throw std::logic_error(fmt::format("the shrunk scenario does not read back: {}", error.what()));
  }
}

ShrunkFailure ShrinkOnModel(const Target& model, const Scenario& scenario, const Failure& failure,
                            const ShrinkOptions& options) {
  std::uint64_t failing = CountFailingSeeds(model, scenario, failure, options.watched_seeds, 0);
  Duration length = Try(model, scenario, scenario.seed, failure.fixes).length;
  const Scenario smallest = Shrink(
      scenario, {model, failure.fixes, options.keep_queues, options.on_progress}, [&](const Scenario& candidate) {
        if (!ShowsOn(model, candidate, candidate.seed, failure)) return false;
        const Duration new_length = model.Play(candidate, candidate.seed, failure.fixes).snapshot.at;
        if (new_length > LongestAfterCut(length)) return false;
        const std::uint64_t still_failing =
            CountFailingSeeds(model, candidate, failure, options.watched_seeds, failing);
        failing = std::max(failing, still_failing);
        if (still_failing == failing) length = std::min(length, new_length);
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
  RepeatedTrials(const Target& target, const Scenario& first, const Failure& failure, const ShrinkOptions& options)
      : target_(target), failure_(failure), options_(options), failing_seed_(first.seed) {}

  std::optional<std::size_t> LightestThatFails(std::span<const Scenario> candidates) {
    std::vector<std::size_t> untried;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
      if (tried_.insert(ScenarioText(candidates[index])).second) untried.push_back(index);
    }
    std::optional<std::size_t> lightest;
    Attempt taken;
    Work work = {.pieces = untried.size()};
    work.produce = [&](std::size_t piece) {
      const Attempt attempt = Play(candidates[untried[piece]]);
      return fmt::format("{} {} {} {}", attempt.runs, attempt.failures, attempt.seed, attempt.seconds);
    };
    work.consume = [&](std::size_t piece, const std::string& text) {
      Attempt attempt;
      std::istringstream(text) >> attempt.runs >> attempt.failures >> attempt.seed >> attempt.seconds;
      runs_ += attempt.runs;
      const std::size_t index = untried[piece];
      if (attempt.failures < options_.failures) return;
      if (lightest && WeightOf(candidates[index]) >= WeightOf(candidates[*lightest])) return;
      lightest = index;
      taken = attempt;
    };
    if (options_.jobs > 1) {
      RunInWorkers(work, options_.jobs);
    } else {
      for (std::size_t piece = 0; piece < untried.size(); ++piece) work.consume(piece, work.produce(piece));
    }
    if (!lightest) return std::nullopt;
    failing_seed_ = taken.seed;
    longest_ = std::min(longest_, LongestAfterCut(1s * taken.seconds));
    return lightest;
  }

  std::uint64_t runs() const { return runs_; }
  // One on which the candidate that was last taken has failed.
  std::uint64_t failing_seed() const { return failing_seed_; }

 private:
  // The seed and the length are those of the first run that failed.
  struct Attempt {
    std::uint64_t runs = 0;
    std::uint64_t failures = 0;
    std::uint64_t seed = 0;
    std::int64_t seconds = 0;
  };

  Attempt Play(const Scenario& candidate) const {
    Attempt attempt;
    if (!target_.CanPlay(candidate) || !options_.allows(candidate)) return attempt;
    for (std::uint64_t misses = 0; misses < options_.tries && attempt.failures < options_.failures;) {
      const std::uint64_t seed = candidate.seed + attempt.runs++;
      const Recording recording = target_.Play(candidate, seed, failure_.fixes);
      const bool fails = TrialOf(recording).Breaks(failure_.rule) && recording.snapshot.at <= longest_ &&
                         PlaceOf(recording, failure_.rule) == failure_.place && options_.has_same_cause(recording);
      misses = fails ? 0 : misses + 1;
      if (!fails || attempt.failures++ > 0) continue;
      attempt.seed = seed;
      attempt.seconds = recording.snapshot.at / 1s;
    }
    return attempt;
  }

  const Target& target_;
  const Failure& failure_;
  const ShrinkOptions& options_;
  std::set<std::string> tried_;
  std::uint64_t runs_ = 0;
  std::uint64_t failing_seed_;
  Duration longest_ = Duration::max();
};

ShrunkFailure ShrinkOnBinary(const Target& binary, Scenario scenario, const Failure& failure,
                             const ShrinkOptions& options) {
  RepeatedTrials trials(binary, scenario, failure, options);
  if (const std::optional<std::size_t> guess = trials.LightestThatFails(options.guesses))
    scenario = options.guesses[*guess];
  Scenario smallest = ShrinkInBatches(
      std::move(scenario),
      {options.guide != nullptr ? *options.guide : binary, failure.fixes, options.keep_queues, options.on_progress},
      options.jobs, [&](std::span<const Scenario> candidates) { return trials.LightestThatFails(candidates); },
      [&] { return std::chrono::steady_clock::now() < options.deadline; });
  smallest.seed = trials.failing_seed();
  return {.scenario = AsItsFileReads(smallest), .runs = trials.runs()};
}

}  // namespace

Scenario ShrinkRoughly(const Target& model, Scenario scenario, const Failure& failure, const ShrinkOptions& options) {
  int pods = CountPods(scenario);
  const auto choose = [&](std::span<const Scenario> one) -> std::optional<std::size_t> {
    if (!Try(model, one[0], one[0].seed, failure.fixes).Breaks(failure.rule)) return std::nullopt;
    pods = CountPods(one[0]);
    return 0;
  };
  return ShrinkInBatches(std::move(scenario), {model, failure.fixes, options.keep_queues, options.on_progress}, 1,
                         choose, [&] { return pods > kFewPods; });
}

ShrunkFailure ShrinkFailure(const Target& target, const Scenario& scenario, const Failure& failure,
                            const ShrinkOptions& options) {
  return target.IsModel() ? ShrinkOnModel(target, scenario, failure, options)
                          : ShrinkOnBinary(target, scenario, failure, options);
}

}  // namespace ykchaos
