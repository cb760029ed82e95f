#include "harness/search/shrink/failure.h"

#include <algorithm>
#include <utility>

#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/shrink/shrinker.h"
#include "harness/search/shrink/times.h"
#include "harness/search/shrink/trial.h"

namespace ykchaos {
namespace {

bool ShowsOn(const Scenario& scenario, std::uint64_t seed, const Failure& failure) {
  const auto breaks = [&](FixSet added) { return Try(scenario, seed, failure.fixes | added).Breaks(failure.rule); };
  return breaks(failure.despite) && (failure.despite.empty() || breaks({})) &&
         (failure.cured_by.empty() || !breaks(failure.despite | failure.cured_by));
}

// Stops counting once `least` is out of reach.
std::uint64_t CountFailingSeeds(const Scenario& scenario, const Failure& failure, std::uint64_t seeds,
                                std::uint64_t least) {
  std::uint64_t failing = 0;
  for (std::uint64_t seed = 1; seed <= seeds && failing + seeds - seed + 1 >= least; ++seed) {
    if (TryAsIfLive(scenario, seed, failure.fixes | failure.despite).Breaks(failure.rule)) ++failing;
  }
  return failing;
}

// A failure that hangs on a race is often certain once one step comes a little earlier or later.
Scenario Steadied(Scenario scenario, const Failure& failure) {
  std::uint64_t failing = CountFailingSeeds(scenario, failure, kSteadySeeds, 0);
  for (std::size_t slot = 0; slot < TimesOf(scenario).size() && failing < kSteadySeeds; ++slot) {
    for (const Duration nudge : {5s, 1s, -1s, 2s}) {
      Scenario nudged = scenario;
      Duration& time = *TimesOf(nudged)[slot].time;
      time += nudge;
      if (time < 1s || failing == kSteadySeeds || !MakeConsistent(nudged)) continue;
      const std::uint64_t wanted = std::min(failing + 4, kSteadySeeds);
      if (!ShowsOn(nudged, nudged.seed, failure)) continue;
      const std::uint64_t now_failing = CountFailingSeeds(nudged, failure, kSteadySeeds, wanted);
      if (now_failing < wanted) continue;
      failing = now_failing;
      scenario = std::move(nudged);
    }
  }
  return scenario;
}

}  // namespace

ShrunkFailure ShrinkFailure(const Scenario& scenario, const Failure& failure, bool keep_queues,
                            std::uint64_t watched_seeds) {
  std::uint64_t failing = CountFailingSeeds(scenario, failure, watched_seeds, 0);
  const Scenario smallest = Shrink(scenario, {failure.fixes, keep_queues}, [&](const Scenario& candidate) {
    if (!ShowsOn(candidate, candidate.seed, failure)) return false;
    const std::uint64_t still_failing = CountFailingSeeds(candidate, failure, watched_seeds, failing);
    failing = std::max(failing, still_failing);
    return still_failing == failing;
  });
  ShrunkFailure shrunk = {ParseScenario(ScenarioText(Steadied(smallest, failure)))};
  shrunk.scenario.require.clear();
  YKCHAOS_CHECK(ShowsOn(shrunk.scenario, shrunk.scenario.seed, failure));
  shrunk.seeds = SeedsThatBreak(shrunk.scenario, failure.fixes, failure.rule, kSteadySeeds, TryAsIfLive);
  if (!shrunk.seeds.empty() && ShowsOn(shrunk.scenario, shrunk.seeds[0], failure))
    shrunk.scenario.seed = shrunk.seeds[0];
  return shrunk;
}

}  // namespace ykchaos
