// The steps that change a pod or a node in place, as kubelets and controllers take them.
#include <string>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/sim/gtest_support.h"
#include "harness/sim/simulate.h"

namespace ykchaos {
namespace {

using testing::HasSubstr;

Scenario OnANodeOfThree(const std::string& steps) {
  const Scenario written = ParseScenario(R"(
queues: {partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: default}]}]}]}
nodes: [{name: node, cpu: 3}]
steps:
)" + steps);
  return ParseScenario(ScenarioText(written));
}

void ExpectOutcome(const std::string& steps, const std::string& outcome) {
  EXPECT_TRUE(HasVerdict(OnANodeOfThree(steps + "\noutcome: " + outcome), Verdict::kPass, 3));
}

TEST(EditNode, ANoExecuteTaintDeletesThePodsThatDoNotTolerateIt) {
  ExpectOutcome(R"(
- {at: 0s, submit: {name: plain}}
- {at: 0s, submit: {name: hardy, tolerations: [broken]}}
- {at: 5s, editNode: {node: node-0, taints: ['broken:NoExecute']}})",
                "[{pods: plain-0, state: deleted}, {pods: hardy-0, state: running}]");
}

TEST(EditNode, ASmallerNodeKeepsItsPodsAndItsSizeOutlastsAFlap) {
  ExpectOutcome(R"(
- {at: 0s, submit: {name: old, cpu: 3}}
- {at: 5s, editNode: {node: node-0, cpu: 1}}
- {at: 8s, finish: {pods: old-0}}
- {at: 10s, flap: {node: node-0}}
- {at: 15s, submit: {name: new, count: 2, cpu: 1}})",
                "[{pods: old-0, state: succeeded}, {pods: new-*, state: running, count: 1}]");
}

TEST(Resize, APodThatGrowsOnAFullNodeGetsTheNextRoom) {
  ExpectOutcome(R"(
- {at: 0s, submit: {name: web, count: 3, cpu: 1}}
- {at: 5s, resize: {pods: web-0, cpu: 2}}
- {at: 6s, submit: {name: late, cpu: 1}}
- {at: 10s, finish: {pods: web-1}}
- {at: 15s, submit: {name: other, cpu: 1, foreign: true, node: node-0}})",
                "[{pods: late-0, state: pending}, {pods: other-0, state: failed}]");
}

TEST(Resize, ASizeThatTheNodeCanNeverGiveDoesNothing) {
  const Scenario scenario =
      OnANodeOfThree("- {at: 0s, submit: {name: web, cpu: 1}}\n- {at: 5s, resize: {pods: web-0, cpu: 4}}");
  EXPECT_THAT(Simulate(scenario, {}).omissions, testing::ElementsAre(HasSubstr("no pod that can take that size")));
}

TEST(Fail, EachControllerReplacesAFailedPodInItsOwnWay) {
  const auto with = [](const std::string& keys) {
    return "- {at: 0s, submit: {name: web, " + keys + "}}\n- {at: 5s, fail: {pods: web-0}}";
  };
  ExpectOutcome(with("cpu: 1"), "[{pods: web-*, state: failed}]");
  ExpectOutcome(with("controller: StatefulSet"), "[{pods: web-0, state: running, count: 1}]");
  ExpectOutcome(with("controller: ReplicaSet"), "[{pods: web-0, state: failed}, {pods: web-1, state: running}]");
  ExpectOutcome(with("controller: Job, job: {backoffLimit: 0}"), "[{pods: web-*, state: failed}]");
}

TEST(Linger, AMemberWaitsForItsPlaceholderToGo) {
  const Recording recording = Simulate(OnANodeOfThree(R"(
- {at: 0s, submit: {name: none, app: job, count: 0, cpu: 1, gang: {group: late}}}
- {at: 0s, submit: {name: first, app: job, cpu: 1, gang: {group: first}}}
- {at: 8s, linger: {pods: tg-*, for: 20s}}
- {at: 10s, submit: {name: late, app: job, cpu: 1, gang: {group: late}}})"),
                                       {});
  const auto& events = recording.history.events;
  const auto start = std::ranges::find_if(events, [&](const Event& event) {
    return event.kind == EventKind::kPodStarted && recording.history.roster.Name(event.pod) == "late-0";
  });
  ASSERT_NE(start, events.end());
  EXPECT_GT(start->at, 30s);
}

TEST(HostPorts, AKubeletRefusesAPodWhosePortIsTaken) {
  ExpectOutcome("- {at: 0s, submit: {name: other, count: 2, foreign: true, node: node-0, hostPorts: [80]}}",
                "[{pods: other-0, state: running}, {pods: other-1, state: failed}]");
}

TEST(ChangesInPlace, BadStepsAreRefusedWithTheirCause) {
  for (const auto& [step, cause] : std::vector<std::pair<std::string, std::string>>{
           {"resize: {pods: '*'}", "changes nothing"},
           {"resize: {pods: '*', cpu: 0}", "to 0"},
           {"resize: {pods: '*', resources: {example.com/gpu: 1}}", "unknown key 'resources'"},
           {"editNode: {node: node-9, cpu: 1}", "unknown node"},
           {"linger: {pods: '*'}", "for"},
           {"submit: {name: p, hostPorts: [http]}", "no host port"},
           {"submit: {name: p, nodeAffinity: [zone in (a,b)]}", "needs quotes"},
           {"submit: {name: p, podAffinity: [{selector: {app: web}}]}", "as kubectl takes it"},
           {"submit: {name: p, labels: {queue: root.default}}", "YuniKorn reads the label queue"}}) {
    EXPECT_THAT([text = "- {at: 0s, " + step + "}"] { OnANodeOfThree(text); },
                testing::ThrowsMessage<InputError>(testing::AllOf(HasSubstr(":5:"), HasSubstr(cause))));
  }
}

}  // namespace
}  // namespace ykchaos
