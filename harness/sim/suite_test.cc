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
    if (const std::optional<Fix> fix = expectation.fix()) fixes.Add(*fix);
  }
  return fixes;
}

class Bundled : public testing::TestWithParam<std::string> {
 protected:
  const Scenario scenario_ = LoadBundledScenario(GetParam());
};

TEST_P(Bundled, KeepsItsVerdictAndTurnsGreenWithItsFixes) {
  const FixSet own = FixesExpectedBy(scenario_);
  // What is put down to the environment stays, under every profile.
  const Verdict with_fixes = own.empty() && std::ranges::any_of(scenario_.expect, &Expectation::IsOfEnvironment)
                                 ? Verdict::kRedByDesign
                                 : Verdict::kPass;
  // A defect that the model lacks does not show here.
  EXPECT_TRUE(HasVerdict(scenario_, own.empty() ? with_fixes : Verdict::kRedByDesign));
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

TEST(Recording, KeepsAPlaceholderLikeThePodThatCameFirstAndNotLikeTheFirstInTheFile) {
  const Scenario scenario = ParseScenario(R"(
queues: {partitions: [{queues: [{name: root, submitacl: '*'}]}]}
nodes: [{name: node}]
steps:
- {at: 0s, submit: {name: other}}
- {at: 20s, submit: {name: late, app: job, selector: {pool: absent}, gang: {}}}
- {after: {event: pod.bind}, submit: {name: job, gang: {}}})");
  const RunLabel label = {scenario.seed, TargetKind::kSim, Build::For(scenario)};
  const Recording recording = Simulate(scenario, {label.seed});
  const StoredRun stored = RecordingFromJson(RecordingToJson(scenario, label, recording), "stored");
  EXPECT_EQ(RunToJson(Conclude(stored.scenario, stored.label, stored.recording)),
            RunToJson(Conclude(scenario, label, recording)));
}

INSTANTIATE_TEST_SUITE_P(Scenario, Bundled, testing::ValuesIn(BundledScenarioNames()), [](const auto& scenario) {
  std::string name = scenario.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace ykchaos
