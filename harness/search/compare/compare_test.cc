#include <gmock/gmock.h>

#include "harness/scenario/bundled.h"
#include "harness/search/compare/agreement.h"
#include "harness/sim/simulator.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Simulated runs stand in for the binary's.
std::vector<StoredRun> RunsOf(const std::string& name) {
  std::vector<StoredRun> runs;
  for (const std::uint64_t seed : {1001, 1002}) {
    const Scenario scenario = LoadBundledScenario(name);
    runs.push_back({scenario, {}, Simulate(scenario, {seed})});
  }
  return runs;
}

TEST(Agreement, IsFullWithTheSameScheduler) {
  const Agreement agreement = MeasureAgreement(kSimulator, RunsOf("victim-delete-failure"), {}, 20);
  EXPECT_EQ(agreement.coverage, 1);
  EXPECT_EQ(agreement.precision, 1);
  EXPECT_EQ(agreement.real_against_real, 1);
  EXPECT_THAT(agreement.rules_only_real, IsEmpty());
}

TEST(Agreement, SaysWhereTheHistoriesPartWithAnother) {
  const Agreement agreement =
      MeasureAgreement(kSimulator, RunsOf("three-victims-needed"), FixesOf(Profile::kFixed), 20);
  EXPECT_EQ(agreement.coverage, 0);
  EXPECT_THAT(agreement.differences,
              ElementsAre(testing::HasSubstr("pod number 3 of b is marked as a victim never on the binary")));
  EXPECT_THAT(agreement.rules_only_real, ElementsAre(Rule::kPreemptorStuck, Rule::kTooFewVictims));
}

TEST(Agreement, LeavesOutARunOnAnOverloadedMachine) {
  std::vector<StoredRun> runs = RunsOf("control");
  runs[0].recording.doubt = "overloaded";
  EXPECT_EQ(MeasureAgreement(kSimulator, runs, {}, 1).real_runs, 1U);
}

}  // namespace
}  // namespace ykchaos
