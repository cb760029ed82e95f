#include "harness/search/campaign/fresh_scenarios.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>

#include "harness/scenario/scenario_writer.h"
#include "harness/search/campaign/search.h"
#include "harness/search/generate/guided_generator.h"
#include "harness/search/generate/limiting_settings.h"
#include "harness/search/shrink/shrinker.h"
#include "harness/search/shrink/weight.h"

namespace ykchaos {
namespace {

constexpr std::uint64_t kUsualCandidates = 400;
constexpr std::uint64_t kMostCandidates = 4000;
constexpr std::uint64_t kGreenSeeds = 4;
constexpr Duration kLongestFreshRun = 70s;

bool IsSteadilyGreen(const Target& model, const Scenario& scenario, FixSet fixes) {
  for (std::uint64_t seed = 1; seed <= kGreenSeeds; ++seed) {
    if (!Try(model, scenario, seed, fixes).broken.empty()) return false;
  }
  return true;
}

// What one fresh scenario should exercise: for every fourth a limiting setting, and otherwise a probe.
class Aim {
 public:
  Aim(const CampaignPlan& plan, std::uint64_t index)
      : model_(*plan.model),
        fixes_(plan.build.AllFixes()),
        is_setting_(index % 4 == 1),
        turn_(Mix(plan.seed) / 2 + (is_setting_ ? index / 4 : index - (index + 2) / 4)) {}

  bool IsHitBy(const Scenario& scenario, const Trial& trial) const {
    return is_setting_ ? SettingDecides(model_, turn_ % kLimitingSettings, scenario, fixes_)
                       : trial.probes.Has(kProbeTable[turn_ % kProbeTable.size()].id);
  }
  // A known defect would hide a regression under the same rule.
  bool WantsGreen() const { return is_setting_ || turn_ % 5 != 4; }
  // Half the regressions of preemption are victims where there should be none.
  bool WantsVictims() const { return !is_setting_ && turn_ % 2 == 0; }

 private:
  const Target& model_;
  FixSet fixes_;
  bool is_setting_;
  std::uint64_t turn_;
};

}  // namespace

std::optional<Scenario> FreshScenario(const CampaignPlan& plan, std::uint64_t index, const Target& binary) {
  const Target& model = *plan.model;
  const FixSet fixes = plan.build.AllFixes();
  const Aim aim(plan, index);
  GuidedGenerator generator(plan.tree.get());
  std::optional<Scenario> best;
  constexpr int kHit = 1000;
  int best_score = -kHit;
  for (std::uint64_t candidate = 0; candidate < (best_score > kHit / 2 ? kUsualCandidates : kMostCandidates);
       ++candidate) {
    Scenario scenario = generator.Next(SeedOfRun(~plan.seed, index * kMostCandidates + candidate));
    const Recording recording = model.Play(scenario, scenario.seed, fixes);
    const Trial trial = TrialOf(recording);
    generator.Observe(scenario, trial);
    // A user's config may have delays that no run can get round.
    const bool is_quick = recording.snapshot.at <= kLongestFreshRun * (plan.tree == nullptr ? 1 : 3);
    // In a plain scenario a regression stands out, and there are few races that the model may have wrong.
    int score = (trial.marked_victims && aim.WantsVictims() ? 100 : 0) -
                static_cast<int>(scenario.steps.size() + 2 * scenario.faults.size());
    if (score + kHit <= best_score || !is_quick || (aim.WantsGreen() && !trial.broken.empty())) continue;
    if (aim.IsHitBy(scenario, trial)) score += kHit;
    if (score <= best_score || !binary.CanPlay(scenario) ||
        (aim.WantsGreen() && !IsSteadilyGreen(model, scenario, fixes)))
      continue;
    best_score = score;
    scenario.profile = plan.build.profile;
    scenario.fixes = plan.build.fixes;
    best = std::move(scenario);
  }
  return best;
}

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
