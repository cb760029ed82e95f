#include "harness/search/gate/difference.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/base/signals.h"
#include "core/base/workers.h"
#include "harness/search/shrink/shrinker.h"
#include "harness/search/shrink/weight.h"

namespace ykchaos {
namespace {

// 1 if the pair has the gap, -1 if it has it the other way round, and otherwise 0.
int VoteOf(const RunPair& pair, const TraitGap& wanted) {
  const auto gap = std::ranges::find(pair.gaps, wanted.trait, &TraitGap::trait);
  if (gap == pair.gaps.end()) return 0;
  return gap->IsHigherWithPatch() == wanted.IsHigherWithPatch() ? 1 : -1;
}

class DifferenceShrinker {
 public:
  DifferenceShrinker(const Contenders& contenders, const Leaning& leaning)
      : contenders_(contenders),
        leaning_(leaning),
        seeds_per_showing_((leaning.agreeing + leaning.opposing + leaning.ties + leaning.agreeing / 2) /
                           leaning.agreeing) {}

  // One seed sorts out most candidates, and more are played only for one that passes it.
  std::optional<std::size_t> Choose(std::span<const Scenario> candidates) const {
    std::vector<std::size_t> hopeful;
    PairBatch batch = {.pairs = candidates.size()};
    batch.scenario_and_seed = [&](std::size_t piece) { return std::pair(candidates[piece], leaning_.seed); };
    batch.consume = [&](std::size_t piece, const RunPair& pair) {
      if (VoteOf(pair, leaning_.gap) > 0) hopeful.push_back(piece);
    };
    PlayPairs(contenders_, batch);
    const auto chosen = std::ranges::find_if(
        hopeful, [&](std::size_t candidate) { return Shows(candidates[candidate], leaning_.seed + 1, 2, 2); });
    return chosen == hopeful.end() ? std::nullopt : std::optional(*chosen);
  }

  // Whether it shows on balance `least` times, in as many seeds as the first scenario would take for `expected`.
  bool Shows(const Scenario& scenario, std::uint64_t first_seed, std::size_t expected, int least) const {
    int votes = 0;
    PairBatch batch = {.pairs = expected * seeds_per_showing_};
    batch.scenario_and_seed = [&](std::size_t piece) { return std::pair(scenario, first_seed + piece); };
    batch.consume = [&](std::size_t /*piece*/, const RunPair& pair) {
      const int vote = VoteOf(pair, leaning_.gap);
      votes += vote < 0 ? 2 * vote : vote;
    };
    PlayPairs(contenders_, batch);
    return votes >= least;
  }

 private:
  const Contenders& contenders_;
  const Leaning& leaning_;
  std::size_t seeds_per_showing_;
};

}  // namespace

std::optional<Scenario> ShrinkDifference(const Contenders& contenders, const Scenario& scenario, const Leaning& leaning,
                                         GateDeadline deadline) {
  constexpr std::size_t kMostCandidates = 400;
  constexpr std::uint64_t kFarSeeds = 1000;
  Scenario whole = scenario;
  whole.name += "-shrunk";
  whole.seed = leaning.seed;
  // It would tell of pods and steps that have gone.
  whole.description.clear();
  whole.expect.clear();
  whole.require.clear();
  if (leaning.gap.trait.topic != kRules[Rule::kOutcomeDiffers]) whole.outcome = {};

  const DifferenceShrinker shrinker(contenders, leaning);
  std::size_t tried = 0;
  const auto choose = [&](std::span<const Scenario> candidates) {
    tried += candidates.size();
    return shrinker.Choose(candidates);
  };
  const auto goes_on = [&] { return tried < kMostCandidates && std::chrono::steady_clock::now() < deadline; };
  const Contender& guide = contenders.patched;
  Scenario small = ShrinkInBatches(whole, {*guide.target, guide.fixes}, contenders.jobs, choose, goes_on);
  if (WeightOf(small) == WeightOf(whole) || !shrinker.Shows(small, leaning.seed + kFarSeeds, 8, 4)) return std::nullopt;
  return small;
}

std::vector<std::optional<ShownPair>> ShowDifferences(const Contenders& contenders,
                                                      const std::vector<DifferenceToShow>& showings) {
  // On a target that replays exactly, the first seed will do.
  constexpr std::uint64_t kSeedsToTry = 8;
  std::vector<std::optional<ShownPair>> shown(showings.size());
  Work work = {.pieces = showings.size()};
  work.produce = [&](std::size_t piece) {
    const Leaning& leaning = showings[piece].leaning;
    Scenario scenario = showings[piece].scenario;
    for (scenario.seed = leaning.seed; scenario.seed < leaning.seed + kSeedsToTry; ++scenario.seed) {
      const Recording patched = contenders.patched.Play(scenario, scenario.seed);
      const Recording base = contenders.base.Play(scenario, scenario.seed);
      if (VoteOf(PairOf(scenario, scenario.seed, patched, base, contenders.finest), leaning.gap) <= 0) continue;
      const RunLabel label = {scenario.seed, contenders.patched.target->kind()};
      return RecordingToJson(scenario, label, patched) + '\0' + RecordingToJson(scenario, label, base);
    }
    return std::string();
  };
  work.consume = [&](std::size_t piece, const std::string& text) {
    if (text.empty() || Interrupted()) return;
    const std::size_t middle = text.find('\0');
    shown[piece] = {RecordingFromJson(text.substr(0, middle), "a run with the patch"),
                    RecordingFromJson(text.substr(middle + 1), "a run without the patch")};
  };
  RunInWorkers(work, contenders.jobs);
  return shown;
}

}  // namespace ykchaos
