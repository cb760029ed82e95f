#include "harness/search/campaign/binary_triage.h"

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "harness/scenario/scenario_writer.h"
#include "harness/search/campaign/guesses.h"
#include "harness/search/campaign/ingredients.h"
#include "harness/search/campaign/known_findings.h"
#include "harness/search/campaign/signs.h"
#include "harness/search/shrink/diagnosis.h"
#include "harness/search/shrink/weight.h"

namespace ykchaos {
namespace {

constexpr std::size_t kMostSuspectsOfARule = 4;
constexpr std::uint64_t kLiveSeeds = 3;

// The rules that one cause may well have broken together. A breakdown is a failure of its own.
std::vector<Rule> SymptomsOf(const Finding& finding) {
  std::vector<Rule> rules = finding.also_breaks;
  rules.insert(rules.begin(), finding.cause.rule);
  return rules;
}

// A fault of ours in the triage of one run must not cost the campaign all its other findings.
void NotingOwnFaults(const Scenario& scenario, Incidents& own_faults, const std::function<void()>& triage) {
  try {
    triage();
  } catch (const std::logic_error& error) {
    own_faults.Add({scenario.name, fmt::format("seed {}: {}", scenario.seed, error.what()), ScenarioText(scenario)});
  }
}

}  // namespace

Finding BinaryTriage::FindingOf(const BinaryRun& run, Rule rule) const {
  Finding finding = {{.only_live = true, .rule = rule, .place = PlaceOf(run.recording, rule)}, run.scenario};
  finding.cause.defect = run.defects.at(rule);
  if (finding.cause.place.function.empty() && finding.cause.defect.empty())
    finding.cause.needs = IngredientsOf(run.scenario, run.trial);
  for (const Rule other : run.trial.broken) {
    if (other != rule && !IsBreakdown(other) && !IsBreakdown(rule)) finding.also_breaks.push_back(other);
  }
  finding.scenario.name = finding.cause.Name();
  return finding;
}

bool BinaryTriage::IsCovered(const Finding& finding) const {
  return std::ranges::count(known_places_, finding.cause.place) > 0 ||
         std::ranges::any_of(result_.findings.All(), [&](const Finding* other) { return other->Covers(finding); });
}

void BinaryTriage::Examine(const BinaryRun& run) {
  bool has_symptoms = false;
  for (const Rule rule : run.trial.broken) {
    if (!IsBreakdown(rule) && std::exchange(has_symptoms, true)) continue;
    NotingOwnFaults(run.scenario, result_.own_faults, [&] { ExamineRule(run, rule); });
  }
}

void BinaryTriage::ExamineRule(const BinaryRun& run, Rule rule) {
  Finding finding = FindingOf(run, rule);
  if (IsCovered(finding)) return;
  // A thorough look comes after shrinking.
  const std::uint64_t seeds = plan_.prediction_seeds / 10;
  if (const std::optional<ModelFailure> known = FindInModel(plan_, run.scenario, SymptomsOf(finding), seeds)) {
    PutDownToModel(*known, finding.cause.place);
  } else if (!finding.cause.defect.empty() && IsKnown(finding.cause, binary_.known())) {
    // The defect has a small scenario already, so no time goes into shrinking this one.
    finding.confirmation = {1, 1};
    finding.recording = binary_.Stored(run, finding.cause);
    result_.findings.Add(std::move(finding));
  } else {
    AddSuspect(run, std::move(finding));
  }
}

void BinaryTriage::NoteConfirmed(const Cause& cause, const BinaryRun& run) {
  if (GoPlace place = PlaceOf(run.recording, cause.rule); !place.function.empty())
    known_places_.push_back(std::move(place));
}

// Keeps the simplest few of each kind, so that a binary that always fails takes no more memory.
void BinaryTriage::AddSuspect(const BinaryRun& run, Finding finding) {
  const auto kind = std::pair(finding.cause.rule, finding.cause.place);
  const auto is_alike = [&](const Suspect& other) {
    return std::pair(other.finding.cause.rule, other.finding.cause.place) == kind;
  };
  const bool resembles_known =
      finding.cause.place.function.empty() && FindInPlainerModel(plan_, run.scenario, SymptomsOf(finding));
  suspects_.push_back({run, std::move(finding), resembles_known});
  std::ranges::stable_sort(suspects_, {}, [](const Suspect& suspect) {
    return std::tuple(suspect.resembles_known, suspect.finding.cause.needs.size(), WeightOf(suspect.run.scenario));
  });
  std::size_t alike = 0;
  std::erase_if(suspects_, [&](const Suspect& other) { return is_alike(other) && ++alike > kMostSuspectsOfARule; });
}

void BinaryTriage::PutDownToModel(const ModelFailure& failure, const GoPlace& place) {
  if (!place.function.empty()) known_places_.push_back(place);
  FixSet found;
  for (const Finding* finding : result_.findings.All()) found.Add(finding->cause.cure);
  const FixSet fixes = plan_.build.AllFixes();
  if (!Try(*plan_.model, failure.scenario, failure.scenario.seed, fixes | found).Breaks(failure.rule)) return;
  const FixSet cure = FindCure(*plan_.model, failure.scenario, fixes, failure.rule);
  Finding finding = MakeFinding(*plan_.model, failure.scenario, plan_.build,
                                {.rule = failure.rule, .fixes = fixes, .cured_by = cure}, plan_.tree != nullptr);
  if (!finding.cause.cure.empty()) result_.findings.Add(std::move(finding));
}

BinaryTriage::Rate BinaryTriage::RateOf(const Scenario& scenario, const Cause& cause, std::uint64_t first_seed,
                                        std::uint64_t seeds) const {
  Rate rate;
  for (BinaryRun& run : binary_.Play(seeds, [&](std::size_t index) {
         Scenario seeded = scenario;
         seeded.seed = first_seed + index;
         return seeded;
       })) {
    ++rate.confirmation.played;
    if (!run.trial.Breaks(cause.rule) || PlaceOf(run.recording, cause.rule) != cause.place ||
        run.defects.at(cause.rule) != cause.defect)
      continue;
    if (rate.confirmation.shown++ == 0) rate.run = std::move(run);
  }
  return rate;
}

Scenario BinaryTriage::Shrunk(const Suspect& suspect, Confirmation rate, Deadline deadline) {
  constexpr std::uint64_t kSeedsOfACandidate = 6;
  const Cause& cause = suspect.finding.cause;
  const Scenario& scenario = suspect.run.scenario;
  ShrinkOptions options = {.keep_queues = plan_.tree != nullptr, .jobs = binary_.jobs(), .deadline = deadline};
  // A failure that needs luck gets more runs. One that needs much luck is kept on whatever seed still shows it.
  if (rate.shown < rate.played) options.tries = 2;
  if (rate.shown * 3 <= rate.played) options.failures = 1;
  // It must not turn into a defect that the model has too.
  options.allows = [&](const Scenario& candidate) {
    return !FindInModel(plan_, candidate, {cause.rule}, kSeedsOfACandidate);
  };
  options.has_same_cause = [&](const Recording& recording) {
    return DefectBySign(recording, cause.rule, binary_.known(), plan_.build.AllFixes()) == cause.defect;
  };
  if (binary_.target().kind() == TargetKind::kLive) {
    options.guide = plan_.model;
    options.guesses = GuessesAtTheCause(plan_, scenario, cause.rule);
  }
  ShrunkFailure shrunk = ShrinkFailure(
      binary_.target(), scenario, {.rule = cause.rule, .fixes = plan_.build.AllFixes(), .place = cause.place}, options);
  result_.live_runs += shrunk.runs;
  return std::move(shrunk.scenario);
}

// Returns whether it has led to a new finding.
bool BinaryTriage::Pursue(const Suspect& suspect, Deadline deadline) {
  constexpr std::uint64_t kFirstSeeds = 6;
  const bool is_live = binary_.target().kind() == TargetKind::kLive;
  const Cause& cause = suspect.finding.cause;
  const Scenario& whole = suspect.run.scenario;
  Rate rate = RateOf(whole, cause, whole.seed, is_live ? kLiveSeeds : kFirstSeeds);
  if (!rate.run && rate.confirmation.played > 0 && !IsBreakdown(cause.rule)) {
    result_.drift.Add({whole.name,
                       fmt::format("the binary broke {} once, and not in {} more; the simulator never does",
                                   kRules[cause.rule], Plural(rate.confirmation.played, "run")),
                       ScenarioText(whole)});
    return false;
  }
  if (rate.run && !HasPassed(deadline)) {
    const Scenario small = Shrunk(suspect, rate.confirmation, deadline);
    // These seeds had no part in choosing the cuts, so the rate is not flattered.
    Rate small_rate = RateOf(small, cause, 1, is_live ? kLiveSeeds : kSteadySeeds);
    if (!small_rate.run) {
      const std::uint64_t passed = small_rate.confirmation.played;
      small_rate = RateOf(small, cause, small.seed, 1);
      small_rate.confirmation.played += passed;
    }
    if (small_rate.run) rate = std::move(small_rate);
  }
  if (!rate.run) rate.confirmation = {1, rate.confirmation.played + 1};
  const BinaryRun& shown = rate.run ? *rate.run : suspect.run;

  Finding finding = FindingOf(shown, cause.rule);
  if (const std::optional<ModelFailure> known = FindNearbyInModel(plan_, shown.scenario, SymptomsOf(finding))) {
    PutDownToModel(*known, cause.place);
    return false;
  }
  const bool is_new = !IsCovered(finding);
  finding.confirmation = rate.confirmation;
  finding.recording = binary_.Stored(shown, finding.cause);
  result_.findings.Add(std::move(finding));
  return is_new;
}

void BinaryTriage::PursueSuspect(Deadline deadline) {
  const auto next = std::ranges::min_element(suspects_, {}, [&](const Suspect& suspect) {
    return std::pair(!IsLikely(suspect), fruitless_.count(suspect.finding.cause.rule));
  });
  const Suspect suspect = std::move(*next);
  suspects_.erase(next);
  NotingOwnFaults(suspect.run.scenario, result_.own_faults, [&] {
    if (!Pursue(suspect, deadline)) fruitless_.insert(suspect.finding.cause.rule);
  });
  std::erase_if(suspects_, [&](const Suspect& other) { return IsCovered(other.finding); });
}

bool BinaryTriage::IsLikely(const Suspect& suspect) const {
  constexpr std::size_t kMostFruitless = 2;
  const Cause& cause = suspect.finding.cause;
  return !cause.place.function.empty() || (!suspect.resembles_known && fruitless_.count(cause.rule) < kMostFruitless);
}

bool BinaryTriage::HasLikelySuspects() const {
  return std::ranges::any_of(suspects_, [&](const Suspect& suspect) { return IsLikely(suspect); });
}

void BinaryTriage::DropUnlikelySuspects() {
  const std::vector<const Finding*> findings = result_.findings.All();
  std::erase_if(suspects_, [&](const Suspect& suspect) {
    const Cause& cause = suspect.finding.cause;
    // Unshrunk, it would most likely be a second finding for the same cause.
    const auto is_alike = [&](const Finding* other) {
      return other->cause.only_live && other->cause.rule == cause.rule && other->cause.place == cause.place;
    };
    if (IsLikely(suspect) && std::ranges::none_of(findings, is_alike)) return false;
    result_.drift.Add(
        {suspect.run.scenario.name,
         fmt::format("the binary broke {}, most likely for a known cause; it was not shrunk", kRules[cause.rule]),
         ScenarioText(suspect.run.scenario)});
    return true;
  });
}

}  // namespace ykchaos
