#include "harness/search/campaign/live_check.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "core/base/signals.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/compare/agreement.h"

namespace ykchaos {
namespace {

constexpr std::uint64_t kMostTries = 3;
constexpr std::size_t kOutcomeSeeds = 200;

// These need no second run to be believed.
bool IsBreakdown(Rule rule) { return rule == Rule::kSchedulerCrashed || rule == Rule::kDataRace; }

std::optional<std::uint64_t> SeedThatPredicts(const Scenario& scenario, const CampaignPlan& plan, Rule rule) {
  for (std::uint64_t seed = 1; seed <= plan.prediction_seeds; ++seed) {
    if (Try(scenario, seed, plan.build.AllFixes()).Breaks(rule)) return seed;
  }
  return std::nullopt;
}

}  // namespace

std::optional<LiveCheck::LiveTrial> LiveCheck::Play(const Scenario& scenario) {
  if (Interrupted()) return std::nullopt;
  Recording recording = play_(scenario);
  if (Interrupted()) return std::nullopt;
  ++result_.live_runs;
  Trial trial = recording.doubt.empty() ? TrialOf(recording) : Trial();
  if (recording.doubt.empty() && (!trial.ran_out_of_time || !trial.broken.empty()))
    return LiveTrial{std::move(recording), std::move(trial)};

  result_.doubts.Add(
      {scenario.name, recording.doubt.empty() ? "it never came to rest" : recording.doubt, ScenarioText(scenario)});
  return std::nullopt;
}

void LiveCheck::AddDrift(const Scenario& scenario, const std::string& message) {
  result_.drift.Add({scenario.name, message, ScenarioText(scenario)});
}

void LiveCheck::AddOnlyLive(Scenario scenario, Rule rule, const Recording& recording, Confirmation confirmation) {
  const Cause cause = {.only_live = true, .rule = rule};
  scenario.name = cause.Name();
  const std::string stored = RecordingToJson(scenario, {scenario.seed, Target::kLive, plan_.build}, recording);
  result_.findings.Add(
      {.cause = cause, .scenario = std::move(scenario), .confirmation = confirmation, .recording = stored});
}

std::vector<Rule> LiveCheck::Examine(const Scenario& scenario, const LiveTrial& live) {
  std::vector<Rule> unpredicted = live.trial.broken;
  std::erase_if(unpredicted, [&](Rule rule) { return SeedThatPredicts(scenario, plan_, rule).has_value(); });
  if (unpredicted.empty()) return unpredicted;
  // A binary's timing is not the model's, so what it does once may be chance. What it does again is its own.
  Confirmation confirmation = {1, 1};
  Rule rule = unpredicted.front();
  for (std::uint64_t tries = 1; tries < kMostTries && confirmation.shown == 1 && !IsBreakdown(rule); ++tries) {
    const std::optional<LiveTrial> again = Play(scenario);
    if (!again) continue;
    ++confirmation.played;
    const auto repeated = std::ranges::find_first_of(unpredicted, again->trial.broken);
    if (repeated == unpredicted.end()) continue;
    ++confirmation.shown;
    rule = *repeated;
  }
  // With no second run to acquit it, it stands.
  if (confirmation.shown > 1 || confirmation.played == 1) {
    AddOnlyLive(scenario, rule, live.recording, confirmation);
  } else {
    AddDrift(scenario, fmt::format("the binary broke {} in 1 of {} runs, and the simulator never does",
                                   Join(RuleNames(unpredicted)), confirmation.played));
  }
  return unpredicted;
}

Confirmation LiveCheck::Confirm(const Finding& finding, std::optional<std::uint64_t> repeat) {
  Confirmation confirmation;
  bool is_examined = false;
  for (std::uint64_t tries = 0; repeat ? tries < *repeat : tries < kMostTries && confirmation.shown == 0; ++tries) {
    const std::optional<LiveTrial> live = Play(finding.scenario);
    if (!live) continue;
    ++confirmation.played;
    if (live->trial.Breaks(finding.cause.rule)) ++confirmation.shown;
    is_examined = is_examined || !Examine(finding.scenario, *live).empty();
  }
  if (confirmation.played > 0 && confirmation.shown == 0) {
    AddDrift(finding.scenario, fmt::format("the simulator breaks {} on {} of {} seeds, and the binary in none of {}; "
                                           "has it a fix that is not declared?",
                                           kRules[finding.cause.rule], finding.failing_seeds, kSteadySeeds,
                                           Plural(confirmation.played, "run")));
  }
  return confirmation;
}

void LiveCheck::PlayFresh(const Scenario& scenario) {
  std::optional<LiveTrial> live = Play(scenario);
  if (!live) return;
  ++result_.fresh_live_scenarios;
  if (!Examine(scenario, *live).empty()) return;
  const FixSet fixes = plan_.build.AllFixes();
  // The simulator has the defect too, and can say whether it is an accepted one.
  if (const std::vector<Rule>& broken = live->trial.broken; !broken.empty()) {
    Scenario predicted = scenario;
    predicted.seed = SeedThatPredicts(scenario, plan_, broken[0]).value_or(1);
    result_.findings.Add(MakeFinding(predicted, plan_.build, {broken[0], fixes}, plan_.tree != nullptr));
  }
  const std::array<StoredRun, 1> runs = {StoredRun{scenario, {}, std::move(live->recording)}};
  for (const std::string& difference : MeasureAgreement(runs, fixes, kOutcomeSeeds).differences)
    AddDrift(scenario, difference);
}

void LiveCheck::TrySmaller(const Scenario& scenario, Rule rule) {
  const std::optional<LiveTrial> live = Play(scenario);
  if (live && live->trial.Breaks(rule)) AddOnlyLive(scenario, rule, live->recording, {1, 1});
}

}  // namespace ykchaos
