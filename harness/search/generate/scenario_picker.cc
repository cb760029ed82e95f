#include "harness/search/generate/scenario_picker.h"

#include <string>
#include <utility>

#include "core/base/draws.h"
#include "harness/search/generate/choices.h"
#include "harness/search/generate/limiting_settings.h"
#include "harness/search/generate/mutator.h"
#include "harness/search/generate/themed_scenarios.h"

namespace ykchaos {
namespace {

// What one pick is for.
enum class Aim : std::uint8_t {
  // It preempts, and reaches rare probes.
  kVictims,
  // It reaches rare probes, with or without victims.
  kRareProbes,
  // One setting, such as a fence, decides it. A scheduler that ignores the setting shows only there.
  kSetting,
  // Any one of ThemedScenario. The model has few probes for those parts, so they are not compared.
  kTheme,
};

Aim AimOf(Draw draw, const UserTree* tree) {
  const std::uint64_t ticket = draw.Below(tree == nullptr ? 100 : 60);
  if (ticket < 38) return Aim::kVictims;
  if (ticket < 48) return Aim::kRareProbes;
  return ticket < 60 ? Aim::kSetting : Aim::kTheme;
}

Scenario SlightlyChangedTheme(std::uint64_t theme, std::uint64_t seed) {
  std::optional<Scenario> scenario;
  Generate(seed, [&] {
    while (!scenario) {
      scenario = ThemedScenario(theme);
      if (scenario && Percent(30)) scenario = Mutate(std::move(*scenario), nullptr, 1);
    }
  });
  return std::move(scenario).value_or(Scenario());
}

}  // namespace

bool IsQuiet(const Target& model, const Scenario& scenario, FixSet fixes) {
  constexpr std::uint64_t kQuietSeeds = 4;
  for (std::uint64_t i = 0; i < kQuietSeeds; ++i) {
    if (!Try(model, scenario, scenario.seed + i, fixes).broken.empty()) return false;
  }
  return true;
}

ScenarioPicker::ScenarioPicker(const Target& model, FixSet fixes, const UserTree* tree, std::uint64_t seed)
    : model_(model), fixes_(fixes), tree_(tree), generator_(tree) {
  // The generator needs scenarios to build on.
  constexpr std::uint64_t kWarmUpRuns = 200;
  for (std::uint64_t run = 0; run < kWarmUpRuns; ++run) {
    const Scenario scenario = generator_.Next(Combine(Mix(seed), run));
    if (const Trial trial = Try(model_, scenario, scenario.seed, fixes_); trial.broken.empty())
      generator_.Observe(scenario, trial);
  }
}

// A virtual minute costs as much as the binary's start. A user's config may have delays that no run can get round.
bool ScenarioPicker::IsShort(const Recording& recording) const {
  return recording.ending != Ending::kOutOfTime && recording.snapshot.at <= (tree_ == nullptr ? 100s : 300s);
}

double ScenarioPicker::Novelty(const Trial& trial) const {
  double novelty = 0;
  for (std::size_t probe = 0; probe < noted_.size(); ++probe) {
    if (trial.probes.Has(kProbeTable[probe].id)) novelty += 1 / static_cast<double>(1 + noted_[probe]);
  }
  return novelty;
}

Scenario ScenarioPicker::Pick(std::uint64_t seed) const {
  constexpr std::uint64_t kMostCandidates = 60;
  const Draws draws(seed);
  const Aim aim = AimOf(draws.At("pick.aim"), tree_);
  const std::uint64_t setting = draws.At("pick.setting").Below(kLimitingSettings);
  const std::uint64_t least_candidates = aim == Aim::kTheme || aim == Aim::kSetting ? 1 : 10;
  Scenario best;
  // Whether it is what was aimed at, and then its novelty.
  std::pair<bool, double> best_score = {false, -1};
  for (std::uint64_t i = 0; i < kMostCandidates && (i < least_candidates || !best_score.first); ++i) {
    const Draw draw = draws.At("pick.candidate", i);
    // A theme in which known defects are common keeps its turn until it yields a quiet scenario.
    const Draw theme = draws.At("pick.theme", aim == Aim::kTheme ? 0 : i);
    const bool is_themed = tree_ == nullptr && (aim == Aim::kTheme || draw.Then(0).Chance(0.25));
    Scenario candidate = is_themed ? SlightlyChangedTheme(theme.bits(), draw.bits()) : generator_.Next(draw.bits());
    candidate.seed = seed;
    if (i == 0) best = candidate;
    const Recording recording = model_.Play(candidate, seed, fixes_);
    const Trial trial = TrialOf(recording);
    if (!IsShort(recording) || !trial.broken.empty()) continue;
    const bool hits = aim == Aim::kSetting ? SettingDecides(model_, setting, candidate, fixes_)
                                           : aim != Aim::kVictims || trial.marked_victims;
    const std::pair<bool, double> score = {hits, Novelty(trial)};
    if (score <= best_score || !IsQuiet(model_, candidate, fixes_)) continue;
    best_score = score;
    best = std::move(candidate);
  }
  best.name = "picked-" + std::to_string(seed);
  return best;
}

void ScenarioPicker::Note(const Scenario& scenario) {
  const Trial trial = Try(model_, scenario, scenario.seed, fixes_);
  if (trial.broken.empty()) generator_.Observe(scenario, trial);
  for (std::size_t probe = 0; probe < noted_.size(); ++probe)
    noted_[probe] += trial.probes.Has(kProbeTable[probe].id) ? 1 : 0;
}

Scenario ScenarioPicker::Next(std::uint64_t seed) {
  Scenario scenario = Pick(seed);
  Note(scenario);
  return scenario;
}

std::optional<Scenario> ScenarioPicker::Vary(const Scenario& parent, std::uint64_t seed, bool must_be_quiet) const {
  constexpr std::uint64_t kMostTries = 12;
  for (std::uint64_t i = 0; i < kMostTries; ++i) {
    std::optional<Scenario> child;
    Generate(Combine(seed, i), [&] { child = Mutate(parent, tree_, OneOf({1, 1, 2, 2, 3})); });
    if (!child) continue;
    child->seed = seed;
    child->name = "varied-" + std::to_string(seed);
    if (IsShort(model_.Play(*child, seed, fixes_)) && (!must_be_quiet || IsQuiet(model_, *child, fixes_))) return child;
  }
  return std::nullopt;
}

}  // namespace ykchaos
