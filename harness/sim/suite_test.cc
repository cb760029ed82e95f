// The bundled scenarios, each a test.
#include <gmock/gmock.h>

#include "harness/recording/recording_file.h"
#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/sim/gtest_support.h"
#include "reports/json_report.h"

namespace ykchaos {
namespace {

FixSet FixesExpectedBy(const Scenario& scenario) {
  FixSet fixes;
  for (const Expectation& expectation : scenario.expect) {
    if (expectation.because) fixes.Add(*expectation.because);
  }
  return fixes;
}

class Bundled : public testing::TestWithParam<std::string> {
 protected:
  const Scenario scenario_ = LoadBundledScenario(GetParam());
};

TEST_P(Bundled, KeepsItsVerdictAndTurnsGreenWithItsFixes) {
  EXPECT_TRUE(HasVerdict(scenario_, scenario_.expect.empty() ? Verdict::kPass : Verdict::kRedByDesign));
  const FixSet own = FixesExpectedBy(scenario_);
  // What is put down to the environment stays, under every profile.
  const Verdict with_fixes = own.empty() && !scenario_.expect.empty() ? Verdict::kRedByDesign : Verdict::kPass;
  EXPECT_TRUE(HasVerdict(scenario_, with_fixes, 20, own));
  EXPECT_TRUE(HasVerdict(scenario_, with_fixes, 20, FixesOf(Profile::kFixed)));
}

TEST_P(Bundled, IsTheSameWrittenOutOrRecordedOrWithNoCycleSkipped) {
  const RunLabel label = {scenario_.seed, TargetKind::kSim, Build::For(scenario_)};
  const Recording recording = Simulate(scenario_, {label.seed, label.build.AllFixes()});
  EXPECT_EQ(Simulate(scenario_, {label.seed, label.build.AllFixes(), false}).history.Digest(),
            recording.history.Digest());
  EXPECT_EQ(RunToJson(Play(ParseScenario(ScenarioText(scenario_)))), RunToJson(Play(scenario_)));
  const StoredRun stored = RecordingFromJson(RecordingToJson(scenario_, label, recording), "stored");
  EXPECT_EQ(RunToJson(Conclude(stored.scenario, stored.label, stored.recording)),
            RunToJson(Conclude(scenario_, label, recording)));
}

INSTANTIATE_TEST_SUITE_P(Scenario, Bundled, testing::ValuesIn(BundledScenarioNames()), [](const auto& scenario) {
  std::string name = scenario.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(TrackRecord, HasAScenarioThatNeedsEachMend) {
  FixSet needed;
  for (const std::string& name : BundledScenarioNames()) {
    for (const Expectation& expectation : LoadBundledScenario(name).expect) {
      if (expectation.because && !expectation.sometimes) needed.Add(*expectation.because);
    }
  }
  EXPECT_EQ(needed.Names(), FixesOf(Profile::kFixed).Names());
}

}  // namespace
}  // namespace ykchaos
