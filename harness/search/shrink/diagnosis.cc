#include "harness/search/shrink/diagnosis.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <ranges>
#include <vector>

#include "harness/search/shrink/trial.h"

namespace ykchaos {
namespace {

// Of the fixes that `fixes` lacks, narrow ones first. Empty if even all of them together do not suffice.
FixSet SmallestThatSuffices(FixSet fixes, const std::function<bool(FixSet)>& suffices) {
  std::vector<Fix> unused = (NarrowFixes() - fixes).Members();
  std::ranges::copy_if(kBroadFixes, std::back_inserter(unused), [&](Fix fix) { return !fixes.Has(fix); });
  for (const Fix fix : unused) {
    if (suffices({fix})) return {fix};
  }
  FixSet needed = FixesOf(Profile::kFixed) - fixes;
  if (needed.empty() || !suffices(needed)) return {};
  for (const Fix fix : std::views::reverse(unused)) {
    if (suffices(needed - FixSet{fix})) needed.Remove(fix);
  }
  // Taking fixes away one by one can get stuck at a larger set than some pair.
  for (std::size_t second = 1; second < unused.size() && needed.size() > 2; ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      if (suffices({unused[first], unused[second]})) return {unused[first], unused[second]};
    }
  }
  return needed;
}

// A fix can also cure another defect's symptom, by keeping the run from getting that far. The rule that is its own
// is the one that every other fix leaves broken.
Rule MostTellingRule(const Target& model, const Scenario& scenario, FixSet fixes, FixSet cure, Rule fallback) {
  std::vector<Rule> fixed = Try(model, scenario, scenario.seed, fixes).broken;
  const Trial cured = Try(model, scenario, scenario.seed, fixes | cure);
  std::erase_if(fixed, [&](Rule rule) { return cured.Breaks(rule); });
  const Trial isolated = Try(model, scenario, scenario.seed, fixes | (NarrowFixes() - cure));
  const auto own = std::ranges::find_if(fixed, [&](Rule rule) { return isolated.Breaks(rule); });
  if (own != fixed.end()) return *own;
  return fixed.empty() ? fallback : fixed.front();
}

}  // namespace

FixSet NarrowFixes() {
  FixSet narrow = FixesOf(Profile::kFixed);
  for (const Fix fix : kBroadFixes) narrow.Remove(fix);
  return narrow;
}

FixSet FindCure(const Target& model, const Scenario& scenario, FixSet fixes, Rule rule,
                std::span<const std::uint64_t> other_seeds) {
  return SmallestThatSuffices(fixes, [&](FixSet added) {
    const auto breaks = [&](std::uint64_t seed) { return Try(model, scenario, seed, fixes | added).Breaks(rule); };
    return !breaks(scenario.seed) && std::ranges::none_of(other_seeds, breaks);
  });
}

Diagnosis Diagnose(const Target& model, const Scenario& scenario, FixSet fixes, Rule rule,
                   std::span<const std::uint64_t> other_seeds) {
  FixSet cure = FindCure(model, scenario, fixes, rule, other_seeds);
  if (cure.empty()) return {rule};
  // Under its most telling rule, the failure may have a narrower cure.
  if (const Rule telling = MostTellingRule(model, scenario, fixes, cure, rule); telling != rule) {
    if (const FixSet its_cure = FindCure(model, scenario, fixes, telling, other_seeds); !its_cure.empty()) {
      rule = telling;
      cure = its_cure;
    }
  }
  const auto is_green = [&](FixSet added) {
    return Try(model, scenario, scenario.seed, fixes | cure | added).broken.empty();
  };
  return {rule, cure, is_green({}) ? FixSet() : SmallestThatSuffices(fixes | cure, is_green),
          Try(model, scenario, scenario.seed, fixes | (NarrowFixes() - cure)).Breaks(rule)};
}

}  // namespace ykchaos
