#include "harness/search/campaign/finding.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "harness/scenario/scenario_writer.h"
#include "harness/search/shrink/diagnosis.h"
#include "harness/search/shrink/trial.h"
#include "harness/search/shrink/weight.h"

namespace ykchaos {
namespace {

// Lower is better, in both.
auto QualityOf(const Finding& finding) {
  return std::tuple(finding.IsOnlyVirtual(), finding.confirmation.shown == 0, finding.confirmation.played == 0,
                    !finding.is_direct, (kSteadySeeds - finding.failing_seeds) / 2);
}

auto RankOf(const Finding& finding) {
  return std::tuple(QualityOf(finding), finding.also_needs.size(), WeightOf(finding.scenario),
                    kSteadySeeds - finding.failing_seeds, ScenarioText(finding.scenario));
}

std::string AsFileName(std::string text) {
  std::ranges::replace_if(text, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return text;
}

}  // namespace

std::string Cause::Name() const {
  if (!defect.empty()) return fmt::format("{}-{}", kRules[rule], AsFileName(defect));
  if (!place.function.empty() || !needs.empty()) {
    const std::string detail =
        needs.empty() ? "in-" + place.function : "with-" + Join(std::vector(needs.begin(), needs.end()), "-");
    return fmt::format("{}-{}", kRules[rule], AsFileName(detail));
  }
  std::string name = fmt::format("{}-{}", kRules[rule], Join(cure.Names(), "-"));
  if (cure.empty()) name += only_live ? "only-live" : "unexplained";
  return name;
}

std::string Cause::NameGlob() const {
  if (needs.empty()) return Name();
  return fmt::format("{}-with-*{}*", kRules[rule], Join(std::vector(needs.begin(), needs.end()), "*"));
}

std::string Confirmation::Describe() const {
  if (played == 0) return "not tried";
  return fmt::format("{} ({} of {})", shown > 0 ? "confirmed" : "not reproduced", shown, played);
}

bool Finding::Covers(const Finding& other) const {
  if (!other.cause.defect.empty())
    return cause.defect == other.cause.defect || cause.cure.Names() == std::vector{other.cause.defect};
  if (!cause.defect.empty()) return false;
  const bool shares_a_rule = cause.rule == other.cause.rule || std::ranges::count(also_breaks, other.cause.rule) > 0 ||
                             std::ranges::count(other.also_breaks, cause.rule) > 0;
  return cause.only_live && other.cause.only_live && shares_a_rule && cause.place == other.cause.place &&
         std::ranges::includes(other.cause.needs, cause.needs) && (!IsOnlyVirtual() || other.IsOnlyVirtual());
}

void Findings::Add(Finding finding) {
  const auto [entry, is_new] = by_cause_.try_emplace(finding.cause, finding);
  if (is_new) return;
  Finding& kept = entry->second;
  const std::uint64_t first_run = std::min(kept.first_run, finding.first_run);
  if (const auto rank = RankOf(finding), kept_rank = RankOf(kept); rank < kept_rank) {
    kept = std::move(finding);
  } else if (rank == kept_rank && !finding.cause.only_live) {
    kept.confirmation = {kept.confirmation.shown + finding.confirmation.shown,
                         kept.confirmation.played + finding.confirmation.played};
  }
  kept.first_run = first_run;
}

std::vector<const Finding*> Findings::All() const {
  std::vector<const Finding*> all;
  all.reserve(by_cause_.size());
  for (const auto& [cause, finding] : by_cause_) all.push_back(&finding);
  std::ranges::stable_sort(all, {}, [](const Finding* finding) {
    const Cause& cause = finding->cause;
    return std::tuple(!cause.defect.empty(), !cause.only_live, cause.cure.size(), cause.needs.size());
  });
  std::vector<const Finding*> distinct;
  FixSet cures;
  std::set<Rule> rules;
  for (const Finding* finding : all) {
    const Cause& cause = finding->cause;
    if (std::ranges::any_of(distinct, [&](const Finding* simpler) { return simpler->Covers(*finding); })) continue;
    const bool has_new_rule = rules.insert(cause.rule).second;
    if (cause.cure.size() <= 1 || has_new_rule || !(cause.cure - cures).empty()) distinct.push_back(finding);
    cures.Add(cause.cure);
  }
  return distinct;
}

std::vector<const Finding*> Findings::InOrder() const {
  const auto order = [](const Finding* finding) { return std::pair(QualityOf(*finding), finding->first_run); };
  std::vector<const Finding*> leads;
  for (const Finding* finding : All()) {
    if (leads.empty() || finding->cause.cure.empty() || leads.back()->cause.cure != finding->cause.cure) {
      leads.push_back(finding);
    } else if (order(finding) < order(leads.back())) {
      leads.back() = finding;
    }
  }
  return leads;
}

std::vector<const Finding*> Findings::OtherSymptoms(const Finding& lead) const {
  std::vector<const Finding*> others = All();
  std::erase_if(others, [&](const Finding* other) {
    return other == &lead || lead.cause.cure.empty() || other->cause.cure != lead.cause.cure;
  });
  return others;
}

Finding MakeFinding(const Target& model, const Scenario& scenario, const Build& build, const Failure& failure,
                    bool keep_queues) {
  constexpr std::uint64_t kWatchedSeeds = 3;
  ShrunkFailure shrunk = ShrinkFailure(model, scenario, failure, {keep_queues, kWatchedSeeds});
  const Diagnosis diagnosis = Diagnose(model, shrunk.scenario, failure.fixes, failure.rule, shrunk.seeds);
  if (diagnosis.rule != failure.rule)
    shrunk.seeds = SeedsThatBreak(model, shrunk.scenario, failure.fixes, diagnosis.rule, kSteadySeeds, TryAsIfLive);
  Finding finding = {{.cure = diagnosis.cure, .rule = diagnosis.rule},
                     std::move(shrunk.scenario),
                     diagnosis.also_needs,
                     diagnosis.is_direct,
                     shrunk.seeds.size()};
  finding.scenario.name = finding.cause.Name();
  finding.scenario.profile = build.profile;
  finding.scenario.fixes = build.fixes;
  return finding;
}

}  // namespace ykchaos
