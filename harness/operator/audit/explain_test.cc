// The oracles' explanations, held against what the model of YuniKorn does with the pod.
#include "oracles/explain.h"

#include <string>
#include <tuple>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "harness/scenario/scenario_reader.h"
#include "harness/sim/simulate.h"
#include "oracles/judge.h"
#include "oracles/placement_policy.h"

namespace ykchaos {
namespace {

using testing::HasSubstr;

struct Contest {
  // The pod `asker` of root.p.mine comes to a node of 2 CPUs, which two pods of root.other fill.
  std::string Why() const {
    const std::string text = fmt::format(R"(
queues:
  partitions:
  - {{name: default, {}queues: [{{name: root, submitacl: '*', properties: {{preemption.delay: 1s, {}}}, queues: [
      {{name: p, {}queues: [{{name: mine, {}}}, {{name: sibling}}]}}, {{name: other, {}}}]}}]}}
nodes: [{{name: n, cpu: 2, memory: 8Gi, labels: {{pool: a}}}}]
steps:
- {{at: 0s, submit: {{name: holder, count: 2, cpu: 1, {}}}}}
- {{at: 5s, submit: {{name: asker, queue: root.p.mine, {}}}}}
)",
                                         partition, root, parent, mine, other, holder, asker);
    const auto run = Simulate(ParseScenario(text), {});
    for (const auto& [pod, reason] : JudgeAtRest(run.history, run.snapshot).waits) {
      if (run.history.roster.Name(pod) == "asker-0") return reason.text;
    }
    return "it runs";
  }

  std::string partition;
  std::string root;
  std::string parent;
  std::string mine = "resources: {guaranteed: {vcore: 2}}";
  std::string other;
  std::string holder = "queue: root.other";
  std::string asker = "cpu: 1";
};

TEST(Explanation, NamesTheSettingThatShieldsTheVictims) {
  EXPECT_EQ(Contest().Why(), "it runs");
  for (const auto& [contest, cause] :
       {std::pair(Contest{.other = "properties: {priority.offset: 5}"}, "priority.offset: 5 on root.other"),
        {{.parent = "properties: {priority.offset: -5}, "}, "priority.offset: -5 on root.p"},
        {{.root = "priority.offset: -5"}, "priority.offset: -5 on root"},
        {{.holder = "queue: root.other, priority: 9"}, "pod priority 9 against its 0"},
        {{.other = "properties: {preemption.policy: disabled}"}, "preemption.policy: disabled on root.other"},
        {{.root = "preemption.policy: disabled"}, "root is exempt"},
        {{.parent = "properties: {preemption.policy: fence}, "}, "preemption.policy: fence on root.p"},
        {{.holder = "foreign: true, node: n-0"}, "another scheduler"},
        {{.holder = "queue: root.other, daemon: true, node: n-0"}, "DaemonSets"},
        {{.mine = "resources: {guaranteed: {vcore: 4}}", .holder = "queue: root.p.mine"}, "its own queue"}}) {
    EXPECT_THAT(contest.Why(), testing::AllOf(HasSubstr("can never preempt the pods in its way"), HasSubstr(cause)));
  }
  EXPECT_THAT(Contest{.other = "resources: {guaranteed: {vcore: 2}}"}.Why(),
              HasSubstr("may not preempt the pods in its way: root.other keeps what is within its guarantee"));
  EXPECT_THAT((Contest{.other = "resources: {guaranteed: {vcore: 1}}", .asker = "cpu: 2"}.Why()),
              HasSubstr("root.other keeps what is within its guarantee of cpu 1"));
  EXPECT_THAT(
      (Contest{.parent = "resources: {max: {vcore: 2}}, ", .holder = "queue: root.p.sibling, priority: 1"}.Why()),
      testing::AllOf(HasSubstr("root.p above its max"), HasSubstr("root.p.sibling outranks it")));
}

TEST(Explanation, NamesTheSettingThatTakesAwayTheRightToPreempt) {
  for (const auto& [contest, cause] :
       {std::pair(Contest{.partition = "preemption: {enabled: false}, "}, "preemption.enabled: false"),
        {{.asker = "cpu: 1, preempts: false"}, "preemptionPolicy is Never"},
        {{.mine = "resources: {guaranteed: {vcore: 2}}, properties: {preemption.policy: fence}"},
         "fence on root.p.mine"},
        {{.mine = "resources: {guaranteed: {vcore: 1}}", .asker = "cpu: 2"}, "it alone would take root.p.mine above"},
        {{.mine = ""}, "no queue on its path has a guarantee"}}) {
    EXPECT_THAT(contest.Why(), testing::AllOf(HasSubstr("It can never preempt"), HasSubstr(cause)));
  }
}

TEST(Explanation, SaysWhatCanNeverBePlaced) {
  for (const auto& [contest, cause] :
       {std::pair(Contest{.parent = "resources: {max: {memory: 1Gi}}, ", .asker = "memory: 2Gi"},
                  "the max of root.p is memory 1Gi"),
        {{.mine = "resources: {max: {vcore: 0, memory: 1Gi}}"}, "the max of root.p.mine is cpu 0"},
        {{.mine = "limits: [{users: ['*'], maxresources: {memory: 1Gi}}]", .asker = "memory: 2Gi"},
         "maxresources of user nobody"},
        {{.asker = "cpu: 3"}, "no node is large enough for cpu 3"},
        {{.asker = "resources: {nvidia.com/gpu: 1}"}, "no node has any nvidia.com/gpu"},
        {{.asker = "selector: {pool: b}"}, "no node has the label pool=b"}}) {
    EXPECT_THAT(contest.Why(), testing::AllOf(HasSubstr("can never"), HasSubstr(cause)));
  }
}

TEST(Explanation, NamesTheLimitThatIsReached) {
  const std::string own = "queue: root.p.mine";
  EXPECT_THAT((Contest{.mine = "maxapplications: 1", .holder = own, .asker = "memory: 1Gi"}.Why()),
              HasSubstr("maxapplications: 1 in root.p.mine"));
  const std::string limit = "limits: [{users: ['*'], maxapplications: 1}]";
  EXPECT_THAT((Contest{.mine = limit, .holder = own}.Why()), HasSubstr("maxapplications: 1 for user nobody"));
  EXPECT_THAT((Contest{.mine = limit, .holder = own + ", user: bob"}.Why()), HasSubstr("no node has cpu 1 free"));
}

TEST(Explanation, SaysWhatEachPlacementRuleHasAgainstAnApplication) {
  const Scenario scenario = ParseScenario(R"(
queues:
  partitions:
  - placementrules:
    - {name: provided}
    - {name: user, filter: {type: allow, groups: [staff]}, parent: {name: fixed, value: users}, create: true}
    queues: [{name: root, queues: [{name: a, submitacl: ann}, {name: users, parent: true, submitacl: ' staff'}]}]
nodes: [{name: n}]
steps: []
)");
  const PartitionConfig& partition = scenario.queues->partitions[0];
  EXPECT_EQ(WhyNoRulePlacesIt(partition, "root.a", {.user = "ann"}), "");
  EXPECT_EQ(WhyNoRulePlacesIt(partition, "", {.user = "b.c", .groups = {"staff"}}), "");
  EXPECT_EQ(
      WhyNoRulePlacesIt(partition, "a", {.user = "bob"}),
      "by the rule 'provided', no submitacl of root.a or above it admits user bob; by the rule 'user', its filter "
      "leaves out user bob");
  EXPECT_THAT(WhyNoRulePlacesIt(partition, "root.users", {}), HasSubstr("root.users is a parent queue"));
  EXPECT_THAT(WhyNoRulePlacesIt(partition, "", {}), HasSubstr("the pod names no queue"));
}

}  // namespace
}  // namespace ykchaos
