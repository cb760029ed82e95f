#include "harness/search/campaign/binary_check.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "core/base/signals.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/campaign/fresh_scenarios.h"
#include "harness/search/compare/agreement.h"
#include "harness/search/shrink/weight.h"

namespace ykchaos {
namespace {

constexpr std::uint64_t kMostTries = 3;
constexpr std::size_t kOutcomeSeeds = 200;

// A violation of these rules cannot be due to timing, so one run is enough to believe it.
bool IsBreakdown(Rule rule) { return rule == Rule::kSchedulerCrashed || rule == Rule::kDataRace; }

std::optional<std::uint64_t> SeedThatPredicts(const Scenario& scenario, const CampaignPlan& plan, Rule rule) {
  for (std::uint64_t seed = 1; seed <= plan.prediction_seeds; ++seed) {
    if (Try(*plan.model, scenario, seed, plan.build.AllFixes()).Breaks(rule)) return seed;
  }
  return std::nullopt;
}

}  // namespace

std::optional<BinaryCheck::BinaryTrial> BinaryCheck::Play(const Scenario& scenario) {
  if (Interrupted()) return std::nullopt;
  Recording recording = binary_.Play(scenario, scenario.seed, plan_.build.AllFixes());
  if (Interrupted()) return std::nullopt;
  ++result_.live_runs;
  Trial trial = TrialOf(recording);
  if (recording.doubt.empty() && (!trial.ran_out_of_time || !trial.broken.empty()))
    return BinaryTrial{std::move(recording), std::move(trial)};

  result_.doubts.Add(
      {scenario.name, recording.doubt.empty() ? "it never came to rest" : recording.doubt, ScenarioText(scenario)});
  return std::nullopt;
}

void BinaryCheck::AddDrift(const Scenario& scenario, const std::string& message) {
  result_.drift.Add({scenario.name, message, ScenarioText(scenario)});
}

void BinaryCheck::AddOnlyLive(Scenario scenario, Rule rule, const Recording& recording, Confirmation confirmation) {
  const Cause cause = {.only_live = true, .rule = rule};
  scenario.name = cause.Name();
  const std::string stored = RecordingToJson(scenario, {scenario.seed, binary_.kind(), plan_.build}, recording);
  result_.findings.Add(
      {.cause = cause, .scenario = std::move(scenario), .confirmation = confirmation, .recording = stored});
}

std::vector<Rule> BinaryCheck::Examine(const Scenario& scenario, const BinaryTrial& live) {
  std::vector<Rule> unpredicted = live.trial.broken;
  std::erase_if(unpredicted, [&](Rule rule) { return SeedThatPredicts(scenario, plan_, rule).has_value(); });
  if (unpredicted.empty()) return unpredicted;
  // A binary's timing differs from the model's, so a violation that shows once may be chance. One that shows twice
  // counts.
  Confirmation confirmation = {1, 1};
  Rule rule = unpredicted.front();
  for (std::uint64_t tries = 1; tries < kMostTries && confirmation.shown == 1 && !IsBreakdown(rule); ++tries) {
    const std::optional<BinaryTrial> again = Play(scenario);
    if (!again) continue;
    ++confirmation.played;
    const auto repeated = std::ranges::find_first_of(unpredicted, again->trial.broken);
    if (repeated == unpredicted.end()) continue;
    ++confirmation.shown;
    rule = *repeated;
  }
  // If no second run could be judged, the violation counts.
  if (confirmation.shown > 1 || confirmation.played == 1) {
    AddOnlyLive(scenario, rule, live.recording, confirmation);
  } else {
    AddDrift(scenario, fmt::format("the binary broke {} in 1 of {} runs, and the simulator never does",
                                   Join(RuleNames(unpredicted)), confirmation.played));
  }
  return unpredicted;
}

Confirmation BinaryCheck::Confirm(const Finding& finding, std::optional<std::uint64_t> repeat) {
  Confirmation confirmation;
  bool is_examined = false;
  for (std::uint64_t tries = 0; repeat ? tries < *repeat : tries < kMostTries && confirmation.shown == 0; ++tries) {
    const std::optional<BinaryTrial> live = Play(finding.scenario);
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

void BinaryCheck::PlayFresh(const Scenario& scenario) {
  std::optional<BinaryTrial> live = Play(scenario);
  if (!live) return;
  ++result_.fresh_live_scenarios;
  if (!Examine(scenario, *live).empty()) return;
  const FixSet fixes = plan_.build.AllFixes();
  // The simulator has the defect too, and can say whether it is an accepted one.
  if (const std::vector<Rule>& broken = live->trial.broken; !broken.empty()) {
    Scenario predicted = scenario;
    predicted.seed = SeedThatPredicts(scenario, plan_, broken[0]).value_or(1);
    result_.findings.Add(MakeFinding(*plan_.model, predicted, plan_.build, {broken[0], fixes}, plan_.tree != nullptr));
  }
  const std::array<StoredRun, 1> runs = {StoredRun{scenario, {}, std::move(live->recording)}};
  for (const std::string& difference : MeasureAgreement(*plan_.model, runs, fixes, kOutcomeSeeds).differences)
    AddDrift(scenario, difference);
}

void BinaryCheck::Shrink(const Finding& finding, std::size_t jobs, Deadline deadline) {
  const Rule rule = finding.cause.rule;
  const ShrunkFailure shrunk =
      ShrinkFailure(binary_, finding.scenario, {rule, plan_.build.AllFixes()},
                    {.keep_queues = plan_.tree != nullptr,
                     .tries = finding.confirmation.shown == finding.confirmation.played ? 1 : kMostTries,
                     .jobs = jobs,
                     .deadline = deadline,
                     .guide = plan_.model,
                     .guesses = GuessesAtTheCause(plan_, finding.scenario, rule),
                     // Shrinking must not turn the failure into a defect that the model has too.
                     .allows = [&](const Scenario& candidate) { return !SeedThatPredicts(candidate, plan_, rule); }});
  result_.live_runs += shrunk.runs;
  if (WeightOf(shrunk.scenario) >= WeightOf(finding.scenario)) return;
  // Once more, for the recording that its report shows.
  for (std::uint64_t played = 1; played <= kMostTries; ++played) {
    const std::optional<BinaryTrial> again = Play(shrunk.scenario);
    if (!again || !again->trial.Breaks(rule)) continue;
    AddOnlyLive(shrunk.scenario, rule, again->recording, {1, played});
    return;
  }
}

}  // namespace ykchaos
