// The queues' figures, and the reason of each pod that does not run.
#include <algorithm>
#include <string>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_reader.h"
#include "harness/sim/play.h"

namespace ykchaos {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;

RunResult Measured(const std::string& steps) {
  return Play(ParseScenario(R"(
queues:
  partitions:
  - placementrules: [{name: provided}, {name: tag, value: namespace, create: true, filter: {users: [ann]}}]
    queues:
    - name: root
      submitacl: '*'
      queues: [{name: low}, {name: high, resources: {guaranteed: {vcore: 2}}}]
nodes: [{name: node, cpu: 4, resources: {nvidia.com/gpu: 2}}]
steps:
)" + steps));
}

std::string ReasonOf(const RunResult& result, const std::string& pod) {
  return std::ranges::find(result.pods, pod, &FinalPod::name)->reason;
}

TEST(Figures, ShowWhatPreemptionCostsAndHowLongItTakes) {
  RunResult result = Measured(R"(
- {at: 0s, submit: {name: low, queue: root.low, count: 2, cpu: 2, resources: {nvidia.com/gpu: 1}}}
- {at: 70s, submit: {name: high, queue: root.high, cpu: 2}}
)");
  const QueueFigures high = result.figures["root.high"];
  const QueueFigures low = result.figures["root.low"];
  // The default delay of preemption is 30 s.
  EXPECT_THAT(high[Figure::kWaitMax], DoubleNear(31, 2));
  EXPECT_THAT(high[Figure::kUnderGuarantee], DoubleNear(30, 2));
  EXPECT_EQ(high[Figure::kEvictions], 0);
  EXPECT_EQ(low[Figure::kUnderGuarantee], 0);
  EXPECT_EQ(low[Figure::kEvictions], 1);
  EXPECT_THAT(low[Figure::kLostGpu], DoubleNear(97, 3));
  EXPECT_DOUBLE_EQ(low[Figure::kLostCpu], 2 * low[Figure::kLostGpu]);
  EXPECT_LT(result.figures["root"][Figure::kWaitP50], 5);
  EXPECT_EQ(result.figures["root"][Figure::kWaitP95], high[Figure::kWaitMax]);
}

TEST(Figures, CountAPodThatNeverRunsAsWaitingToTheEnd) {
  RunResult result = Measured("- {at: 0s, submit: {name: p, queue: root.low, selector: {a: b}}}\nsettle: 10m");
  EXPECT_EQ(result.figures["root.low"][Figure::kStillWaiting], 1);
  EXPECT_GT(result.figures["root.low"][Figure::kWaitP50], 599);
}

TEST(Reasons, AreGivenForEachPodThatIsPendingOrHasFailed) {
  const RunResult result = Measured(R"(
- {at: 0s, submit: {name: fine, queue: root.low, cpu: 1}}
- {at: 0s, submit: {name: picky, queue: root.low, selector: {pool: spot}}}
- {at: 0s, submit: {name: lost, queue: root.nowhere}}
- {at: 0s, submit: {name: gang, queue: root.low, count: 2, cpu: 3, gang: {}}}
)");
  EXPECT_EQ(ReasonOf(result, "fine-0"), "");
  EXPECT_THAT(ReasonOf(result, "picky-0"), HasSubstr("no node has the label pool=spot"));
  EXPECT_THAT(ReasonOf(result, "lost-0"), HasSubstr("its application was rejected"));
  for (const FinalPod& pod : result.pods)
    EXPECT_EQ(pod.reason.empty(), pod.state != PodState::kPending && pod.state != PodState::kFailed) << pod.name;
}

TEST(NamespaceQuota, LimitsOnlyAQueueThatARuleMakes) {
  const RunResult result = Measured(R"(
- {at: 0s, submit: {name: made, user: ann, namespace: team, namespaceQuota: {max: {cpu: 1}}, count: 2, cpu: 1}}
- {at: 0s, submit: {name: listed, user: ann, namespace: low, namespaceQuota: {max: {cpu: 1}}, count: 2, cpu: 1}}
)");
  EXPECT_EQ(result.verdict, Verdict::kPass);
  EXPECT_EQ(DescribePods(result), "listed 2 running; made 1 pending, 1 running");
}

TEST(DescribePods, StaysALineWithManySubmits) {
  EXPECT_EQ(DescribePods(Measured("- {every: 1s, times: 100, submit: {name: p, queue: root.low}}")), "100 running");
}

}  // namespace
}  // namespace ykchaos
