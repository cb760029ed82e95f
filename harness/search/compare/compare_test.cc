#include <gmock/gmock.h>

#include "harness/scenario/bundled.h"
#include "harness/search/compare/agreement.h"
#include "harness/search/compare/patch_gate.h"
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

// Each side's nth run breaks a rule if the nth letter of its pattern, which repeats, is x, and is inconclusive at ?.
PatchGate Decided(const std::string& patched, const std::string& base) {
  PatchGate gate(1);
  std::map<Side, std::size_t> played;
  while (gate.RunsWanted(Side::kPatched) + gate.RunsWanted(Side::kBase) > 0) {
    for (const auto& [side, pattern] : {std::pair(Side::kPatched, patched), {Side::kBase, base}}) {
      for (std::size_t wanted = gate.RunsWanted(side); wanted > 0; --wanted) {
        const char letter = pattern[played[side]++ % pattern.size()];
        RunResult result = {.verdict = letter == '?' ? Verdict::kInconclusive : Verdict::kPass};
        if (letter == 'x') result.violations = {{Rule::kPodLost}};
        gate.Add(side, result);
      }
    }
  }
  return gate;
}

TEST(PatchGate, FailsOnlyOnARepeatedViolationThatTheBaseLacks) {
  EXPECT_THAT(Decided("x", ".").RulesOnlyOn(Side::kPatched), ElementsAre(Rule::kPodLost));
  EXPECT_THAT(Decided("x.", ".").RulesOnlyOn(Side::kPatched), ElementsAre(Rule::kPodLost));
  EXPECT_THAT(Decided("x.......", ".").RulesOnlyOn(Side::kPatched), IsEmpty());
  EXPECT_THAT(Decided("x", "........x").RulesOnlyOn(Side::kPatched), IsEmpty());
  EXPECT_THAT(Decided(".", "x").RulesOnlyOn(Side::kPatched), IsEmpty());
  EXPECT_THAT(Decided(".", "x").RulesOnlyOn(Side::kBase), ElementsAre(Rule::kPodLost));
}

TEST(PatchGate, PlaysOnceWhenBothSidesAgreeAndGivesUpOnAnOverloadedMachine) {
  EXPECT_EQ(Decided("x", "x").Runs(Side::kBase), 1U);
  EXPECT_FALSE(Decided("?.", ".").CouldNotJudge());
  EXPECT_TRUE(Decided("?", ".").CouldNotJudge());
}

}  // namespace
}  // namespace ykchaos
