// Drops the books of simulated runs. The rules that are still checked must give what they gave with the books.
#include <set>
#include <string>

#include <gmock/gmock.h>

#include "harness/scenario/bundled.h"
#include "harness/search/generate/generator.h"
#include "harness/sim/simulator.h"
#include "oracles/judge.h"

namespace ykchaos {
namespace {

std::set<std::string_view> NamesOfBroken(const Judgement& judgement, const std::vector<Rule>& left_out) {
  std::set<std::string_view> names;
  for (const Violation& violation : judgement.violations) names.insert(kRules[violation.rule]);
  for (const Rule rule : left_out) names.erase(kRules[rule]);
  return names;
}

void ExpectSameWithoutBooks(const Scenario& scenario) {
  for (const Profile profile : {Profile::kRelease, Profile::kFixed}) {
    Recording run = kSimulator.Play(scenario, scenario.seed, FixesOf(profile));
    const Judgement with = Judge(run.history, run.snapshot);
    run.snapshot.scheduler.reset();
    const Judgement without = Judge(run.history, run.snapshot);
    EXPECT_EQ(NamesOfBroken(without, {}), NamesOfBroken(with, without.not_checked))
        << scenario.name << " on " << kProfiles[profile];
  }
}

TEST(DroppedBooks, ChangeNothingInTheBundledScenarios) {
  for (const std::string& name : BundledScenarioNames()) ExpectSameWithoutBooks(LoadBundledScenario(name));
}

TEST(DroppedBooks, ChangeNothingInGeneratedScenarios) {
  for (std::uint64_t seed = 1; seed <= 300; ++seed) ExpectSameWithoutBooks(GenerateScenario(seed));
}

}  // namespace
}  // namespace ykchaos
