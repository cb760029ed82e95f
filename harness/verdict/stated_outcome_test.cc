#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/sim/play.h"

namespace ykchaos {
namespace {

// One of the two low pods is evicted for the high one.
Scenario OneEviction(const std::string& outcome, const std::string& more_of_low = "") {
  return ParseScenario(R"(
queues: {partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: low}, {name: high, resources: {guaranteed: {vcore: 1}}}]}]}]}
nodes: [{name: node, cpu: 2}]
steps:
- {at: 0s, submit: {name: low, queue: root.low, count: 2, cpu: 1)" +
                           more_of_low + R"(}}
- {at: 6s, submit: {name: high, queue: root.high, cpu: 1}}
outcome: )" + outcome,
                       "s.yaml");
}

std::vector<std::string> MissesOf(const Scenario& scenario) {
  const RunResult result = Play(ParseScenario(ScenarioText(scenario)));
  std::vector<std::string> messages;
  messages.reserve(result.violations.size());
  for (const ReportedViolation& violation : result.violations) messages.push_back(violation.message);
  EXPECT_EQ(result.verdict, messages.empty() ? Verdict::kPass : Verdict::kFail);
  return messages;
}

TEST(StatedOutcome, PassesIfEveryStatementHolds) {
  EXPECT_THAT(MissesOf(OneEviction("[{pods: high-*, state: running}, {pods: low-*, state: deleted, count: 1},"
                                   " {pods: '*', state: pending, count: 0}, {evictions: 1}]")),
              testing::IsEmpty());
}

TEST(StatedOutcome, FailsWithEachStatementThatDoesNot) {
  EXPECT_THAT(MissesOf(OneEviction("[{pods: low-*, state: running}, {pods: low-*, state: deleted, count: 0},"
                                   " {pods: low, state: deleted, count: 0}, {evictions: 0}]")),
              testing::ElementsAre("all of 'low-*' should be running, and that holds for 1 of 2",
                                   "0 of 'low-*' should be deleted, and that holds for 1 of 2",
                                   "0 of 'low' should be deleted, and no pod matches that",
                                   "the run should have 0 evictions, and has 1"));
}

TEST(StatedOutcome, CountsAPodThatIsCreatedAgainOnce) {
  EXPECT_THAT(MissesOf(OneEviction("[{pods: low-*, state: deleted, count: 0}, {pods: low-*, state: pending, count: 1}]",
                                   ", recreate: true")),
              testing::IsEmpty());
}

TEST(StatedOutcome, IsNotCheckedOnARunThatNeverCameToRest) {
  const Scenario scenario = OneEviction("[{evictions: 5}]");
  Recording recording = Simulate(scenario, {});
  recording.ending = Ending::kOutOfTime;
  const RunResult result = Conclude(scenario, {}, recording);
  EXPECT_EQ(result.verdict, Verdict::kInconclusive);
  EXPECT_THAT(result.not_checked, testing::Contains(Rule::kOutcomeDiffers));
}

TEST(StatedOutcome, IsRefusedIfItIsUnclear) {
  for (const char* outcome : {"[{pods: low-*}]", "[{pods: low-*, state: unborn}]", "[{evictions: 1, pods: low-*}]",
                              "[{evictions: 1}, {evictions: 2}]", "[{pods: low-*, state: running, count: -1}]"}) {
    EXPECT_THAT([&] { OneEviction(outcome); }, testing::ThrowsMessage<InputError>(testing::StartsWith("s.yaml:7:")))
        << outcome;
  }
}

}  // namespace
}  // namespace ykchaos
