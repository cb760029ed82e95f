// A gang's timeout while the core still takes the gang for one that has not started.
#include <gtest/gtest.h>

#include "harness/scenario/scenario_reader.h"
#include "harness/sim/gtest_support.h"

namespace ykchaos {
namespace {

// Three of the four placeholders fit. One is preempted, which makes the shim send the member, and the member takes
// the place of another. The third is still there when the timeout comes.
Scenario GangThatStartsShort() {
  return ParseScenario(R"(
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues: [{name: a}, {name: b, resources: {guaranteed: {vcore: 1}}}]
nodes: [{name: node, cpu: 3}]
steps:
- {at: 0s, submit: {name: gang, queue: root.a, cpu: 1, grace: 8s, gang: {minMember: 4, timeout: 20s, style: Hard}}}
- {at: 6s, submit: {name: wave, queue: root.b, cpu: 1}}
- {at: 35s, submit: {name: late, queue: root.a, cpu: 1, count: 2}}
)");
}

TEST(GangTimeout, DeletesAMemberThatRunsAndLeavesItOnTheNodesBooks) {
  EXPECT_EQ(DescribePods(Play(GangThatStartsShort())), "gang 1 deleted; late 1 pending, 1 running; wave 1 running");
}

TEST(GangTimeout, TakesAGangWithAPlacedMemberForStartedWithTheFix) {
  Scenario scenario = GangThatStartsShort();
  scenario.fixes = {Fix::kTimeoutSparesRealAsks};
  EXPECT_TRUE(DescribePods(Play(scenario)).starts_with("gang 1 running;"));
}

}  // namespace
}  // namespace ykchaos
