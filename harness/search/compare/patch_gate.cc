#include "harness/search/compare/patch_gate.h"

#include <algorithm>

namespace ykchaos {
namespace {

constexpr std::size_t kRunsToConfirm = 6;
constexpr std::size_t kBreachesToConfirm = 3;
constexpr std::size_t kRunsAtATime = 3;
constexpr std::size_t kMostInconclusive = 3;

Side Other(Side side) { return side == Side::kPatched ? Side::kBase : Side::kPatched; }

}  // namespace

void PatchGate::Add(Side side, const RunResult& result) {
  Record& record = side == Side::kPatched ? patched_ : base_;
  if (result.verdict == Verdict::kInconclusive) {
    ++record.inconclusive;
    return;
  }
  ++record.runs;
  record.outcomes.insert(DescribePods(result));
  for (const Rule rule : RulesBrokenIn(result)) {
    ++record.breaches[rule];
    record.examples.try_emplace(rule, result);
  }
}

bool PatchGate::GaveUp(Side side) const { return Of(side).inconclusive >= kMostInconclusive + Of(side).runs; }

std::size_t PatchGate::RunsBreaking(Side side, Rule rule) const {
  const auto found = Of(side).breaches.find(rule);
  return found == Of(side).breaches.end() ? 0 : found->second;
}

bool PatchGate::SharesAnOutcome() const {
  return std::ranges::any_of(patched_.outcomes,
                             [&](const std::string& outcome) { return base_.outcomes.contains(outcome); });
}

std::size_t PatchGate::RunsWanted(Side side) const {
  const std::size_t runs = Runs(side);
  if (CouldNotJudge()) return 0;
  if (runs < least_runs_) return least_runs_ - runs;
  if (Runs(Other(side)) < least_runs_) return 0;

  std::size_t needed = SharesAnOutcome() ? 0 : kRunsToConfirm;
  for (const auto& [rule, breaches] : Of(side).breaches) {
    if (RunsBreaking(Other(side), rule) == 0 && breaches < kBreachesToConfirm) needed = kRunsToConfirm;
  }
  for (const auto& [rule, breaches] : Of(Other(side)).breaches) {
    const bool is_dismissed = Runs(Other(side)) >= kRunsToConfirm && breaches < kBreachesToConfirm;
    if (RunsBreaking(side, rule) == 0 && !is_dismissed) needed = runs_to_acquit_;
  }
  return std::min(needed - std::min(needed, runs), kRunsAtATime);
}

std::vector<Rule> PatchGate::RulesOnlyOn(Side side) const {
  std::vector<Rule> rules;
  for (const auto& [rule, breaches] : Of(side).breaches) {
    if (breaches >= kBreachesToConfirm && Runs(Other(side)) >= runs_to_acquit_ &&
        RunsBreaking(Other(side), rule) == 0) {
      rules.push_back(rule);
    }
  }
  return rules;
}

bool PatchGate::OutcomesDiffer() const {
  return std::min(patched_.runs, base_.runs) >= kRunsToConfirm && !SharesAnOutcome();
}

}  // namespace ykchaos
