#include <gmock/gmock.h>

#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/tight_config.h"
#include "harness/sim/gtest_support.h"

namespace ykchaos {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

// One node of 4 CPUs and one leaf, then the steps.
Scenario OnOneNode(const std::string& steps) {
  return ParseScenario(
      "queues: {partitions: [{name: default, queues: [{name: root, submitacl: '*', queues: [{name: default}]}]}]}\n"
      "nodes: [{name: node, cpu: 4}]\nsteps:\n" +
      steps);
}

std::vector<Time> TimesOf(const Recording& recording, EventKind kind) {
  std::vector<Time> times;
  for (const Event& event : recording.history.events) {
    if (event.kind == kind) times.push_back(event.at);
  }
  return times;
}

TEST(Control, EvictsEightAndRunsEight) {
  const Scenario scenario = TightTwoQueue().WaveScenario(8);
  EXPECT_TRUE(HasVerdict(scenario, Verdict::kPass));
  EXPECT_EQ(DescribePods(Play(scenario)), "high 8 running; low 8 running, 8 deleted");
  EXPECT_TRUE(
      HasVerdict(TightTwoQueue{.nodes = 3, .node_cpus = 2, .low_guarantee = 2, .high_guarantee = 3}.WaveScenario(3),
                 Verdict::kPass));
}

TEST(Control, SendsAVictimByTheRealRoute) {
  const Recording recording = Simulate(TightTwoQueue().WaveScenario(1), {});
  const auto mark = std::ranges::find(recording.history.events, EventKind::kMarked, &Event::kind);
  ASSERT_NE(mark, recording.history.events.end());
  std::vector<EventKind> route;
  for (const Event& event : std::span(mark, recording.history.events.end())) {
    if (event.pod == mark->pod && event.kind != EventKind::kCallSucceeded) route.push_back(event.kind);
  }
  using enum EventKind;
  EXPECT_THAT(route, ElementsAre(kMarked, kCallStarted, kPodTerminating, kPodDeleted, kUnbooked));
}

TEST(Verdicts, AControlThatDoesNotPreemptIsVacuous) {
  EXPECT_TRUE(HasVerdict(TightTwoQueue{.high_guarantee = 0}.WaveScenario(8), Verdict::kVacuous));
  EXPECT_TRUE(HasVerdict(TightTwoQueue{.low_max = 8}.WaveScenario(8), Verdict::kVacuous));
}

TEST(Verdicts, VictimsThatDieForNothingAreNoPreemption) {
  Scenario scenario = LoadBundledScenario("three-victims-needed");
  scenario.require = {Requirement::kPreemption};
  EXPECT_THAT(Play(scenario).lacking, ElementsAre(HasSubstr("no ask that marked one came to run")));
}

TEST(Verdicts, AFaultThatNeverFiresOrAStepThatNeverRunsIsVacuous) {
  const RunResult result = Play(OnOneNode(
      "- {at: 0s, submit: {name: p}}\n- {after: {event: pod.delete}, restart: {}}\nfaults: [{point: pod.create}]"));
  EXPECT_EQ(result.verdict, Verdict::kVacuous);
  EXPECT_THAT(result.lacking,
              ElementsAre(HasSubstr("step 2 never ran"), HasSubstr("fault 1 (pod.create error on *) never fired")));
}

TEST(Verdicts, RedByDesignFailsIfItTurnsGreenOrShowsAnotherRule) {
  Scenario green = TightTwoQueue().WaveScenario(8);
  green.expect = {{Rule::kVictimNotDeleted, "YUNIKORN-3382"}};
  EXPECT_TRUE(HasVerdict(green, Verdict::kUnexpectedPass));
  Scenario other = LoadBundledScenario("victim-delete-failure");
  other.expect.pop_back();
  EXPECT_TRUE(HasVerdict(other, Verdict::kFail));
}

TEST(Verdicts, ARunThatNeverRestsIsInconclusive) {
  Scenario scenario = OnOneNode(
      "- {at: 0s, submit: {name: p}}\n- {after: {event: pod.create}, restart: {}}\nfaults: [{point: pod.bind}]");
  scenario.fixes.Add(Fix::kRetryBind);
  const RunResult result = Play(scenario);
  EXPECT_EQ(result.verdict, Verdict::kInconclusive);
  EXPECT_THAT(result.not_checked, Contains(Rule::kPodLost));
}

TEST(Determinism, ASeedFixesTheDigestAndAStepLeavesEarlierEventsAlone) {
  const Scenario scenario = TightTwoQueue().WaveScenario(8);
  EXPECT_EQ(Simulate(scenario, {5}).history.Digest(), Simulate(scenario, {5}).history.Digest());
  EXPECT_NE(Simulate(scenario, {5}).history.Digest(), Simulate(scenario, {6}).history.Digest());
  Scenario fill_only = scenario;
  fill_only.steps.pop_back();
  EXPECT_THAT(TimesOf(Simulate(scenario, {5}), EventKind::kPodBound),
              testing::IsSupersetOf(TimesOf(Simulate(fill_only, {5}), EventKind::kPodBound)));
}

TEST(Faults, ALostReplyIsAppliedAndAnErrorIsNot) {
  const auto pods_after = [](const std::string& fault) {
    return DescribePods(Play(
        OnOneNode("- {at: 0s, submit: {name: p}}\nsettle: 30s\nfaults: [{point: pod.bind, times: 1, " + fault + "}]")));
  };
  EXPECT_EQ(pods_after("effect: error"), "p 1 pending");
  EXPECT_EQ(pods_after("status: 409"), "p 1 pending");
  EXPECT_EQ(pods_after("effect: lost-reply"), "p 1 running");
  EXPECT_EQ(pods_after("status: 429"), "p 1 running");
}

TEST(Faults, ADelayHoldsACallAWatchOrAStop) {
  const auto gone_at = [](const std::string& point) {
    const Recording recording = Simulate(
        OnOneNode("- {at: 0s, submit: {name: p}}\n- {after: {event: pod.bind, delay: 2s}, delete: {pods: p-0}}\n"
                  "settle: 1m\nfaults: [{point: " +
                  point + ", effect: delay, delay: 20s, times: 1}]"),
        {});
    return TimesOf(recording, point == "pod.bind" ? EventKind::kCallFailed : EventKind::kPodDeleted).at(0);
  };
  for (const char* point : {"pod.bind", "pod.watch", "pod.stop"}) EXPECT_NEAR(Seconds(gone_at(point)), 25, 3) << point;
}

TEST(Cluster, ClearsAwayThePodsOfANodeThatIsGoneForAMinute) {
  const Recording recording =
      Simulate(OnOneNode("- {at: 0s, submit: {name: p}}\n- {at: 10s, removeNode: {node: node-0}}"), {});
  ASSERT_EQ(TimesOf(recording, EventKind::kPodDeleted).size(), 1U);
  EXPECT_NEAR(Seconds(TimesOf(recording, EventKind::kPodDeleted)[0]), 70, 1);
}

TEST(Cluster, RecreatesADrainedPodOnAnotherNodeUnderItsName) {
  const RunResult result =
      Play(OnOneNode("- {at: 0s, submit: {name: p, recreate: true}}\n- {at: 6s, addNodes: {name: new}}\n- {at: 7s, "
                     "drain: {node: node-0}}"));
  ASSERT_EQ(result.pods.size(), 1U);
  EXPECT_EQ(result.pods[0].node, "new-0");
  EXPECT_EQ(result.verdict, Verdict::kPass);
}

TEST(Cluster, HeedsLabelsAndTaints) {
  const RunResult result =
      Play(OnOneNode("- {at: 0s, addNodes: {name: gpu, labels: {kind: gpu}, taints: [gpu]}}\n"
                     "- {at: 1s, submit: {name: shy, selector: {kind: gpu}}}\n"
                     "- {at: 1s, submit: {name: bold, selector: {kind: gpu}, tolerations: [gpu], duration: 1s}}"));
  EXPECT_EQ(DescribePods(result), "bold 1 succeeded; shy 1 pending");
}

TEST(Features, EndAsTheirDescriptionsSay) {
  const auto pods = [](const char* name) { return DescribePods(Play(LoadBundledScenario(name))); };
  EXPECT_EQ(pods("limits"), "ann 1 pending, 2 running; bob 2 pending, 1 running; first 1 running; second 1 pending");
  EXPECT_EQ(pods("dynamic-queues"), "blue 2 running; guest 1 failed; red 2 running, 2 deleted");
  EXPECT_EQ(pods("fences-and-opt-outs"), "a 1 running; b 1 deleted; outside 1 running; safe 1 running; shy 1 running");
  EXPECT_EQ(pods("gang-hard-timeout"), "job 3 failed");
  EXPECT_EQ(pods("gang-soft-timeout"), "job 1 pending, 2 running");
}

TEST(SoftGang, FallsBackOnceAndKeepsItsPlace) {
  const Scenario scenario = OnOneNode(
      "- {at: 0s, submit: {name: filler, cpu: 2, duration: 30s}}\n"
      "- {at: 5s, submit: {name: gang, cpu: 3, gang: {minMember: 2, cpu: 2, timeout: 5s, style: Soft}}}\n"
      "- {at: 7s, submit: {name: later, cpu: 3}}\n"
      "settle: 40s");
  // `later` is an ask before the gang's member is one, and is passed by it.
  EXPECT_EQ(DescribePods(Play(scenario)), "filler 1 succeeded; gang 1 running; later 1 pending");
  const Recording recording = Simulate(scenario, {});
  const Roster& roster = recording.history.roster;
  std::vector<std::string> story;
  for (const Event& event : recording.history.events) {
    if (event.kind == EventKind::kAppEntered && roster.Name(event.app) == "gang")
      story.emplace_back(kAppStates[event.As<AppState>()]);
  }
  EXPECT_THAT(story, ElementsAre("Accepted", "Resuming", "Accepted", "Running"));
}

TEST(Restart, AMemberWhoseBindFailedIsHeldByItsGangAgainAndNotLost) {
  const Scenario scenario = OnOneNode(
      "- {at: 0s, submit: {name: gang, cpu: 3, gang: {minMember: 1, timeout: 10m}}}\n"
      "- {after: {event: pod.bind, pods: gang-*, delay: 500ms}, restart: {down: 9s}}\n"
      "- {at: 8s, submit: {name: other, foreign: true, node: node-0, cpu: 3}}\n"
      "faults: [{point: pod.bind, pods: gang-*, times: 1}]");
  EXPECT_TRUE(HasVerdict(scenario, Verdict::kPass));
  EXPECT_EQ(DescribePods(Play(scenario)), "gang 1 pending; other 1 running");
}

TEST(Reload, AQueueThatARuleMakesAnewHasLostItsGuarantee) {
  const Scenario scenario = ParseScenario(R"(
queues:
  partitions:
  - queues: [{name: root, submitacl: '*', queues: [{name: old, resources: {guaranteed: {vcore: 2}}}]}]
nodes: [{name: node, cpu: 2}]
steps:
- at: 3s
  reload:
    queues:
      partitions:
      - placementrules: [{name: provided, create: true}]
        queues: [{name: root, submitacl: '*', queues: [{name: new, resources: {guaranteed: {vcore: 2}}}]}]
- {at: 20s, submit: {name: old, queue: root.old, count: 2, cpu: 1}}
- {at: 25s, submit: {name: new, queue: root.new, cpu: 1}}
require: [preemption]
)");
  EXPECT_TRUE(HasVerdict(scenario, Verdict::kPass));
}

TEST(Reload, AParentThatBecomesALeafRejectsGangs) {
  Scenario scenario = ParseScenario(R"(
queues: {partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: a, parent: true}]}]}]}
nodes: [{name: node, cpu: 2}]
steps:
- {at: 3s, reload: {queues: {partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: a}]}]}]}}}
- {at: 5s, submit: {name: job, queue: root.a, cpu: 1, gang: {}}}
)");
  EXPECT_EQ(DescribePods(Play(scenario)), "job 1 failed");
  scenario.fixes.Add(Fix::kReloadResetsProperties);
  EXPECT_EQ(DescribePods(Play(scenario)), "job 1 running");
}

TEST(Reload, ANewTemplateAppliesOnceADynamicQueueIsMadeAnew) {
  const auto config = [](const std::string& max) {
    return "{partitions: [{placementrules: [{name: provided, create: true}], queues: [{name: root, submitacl: '*', "
           "childtemplate: {resources: {max: {vcore: " +
           max + "}}}}]}]}";
  };
  const auto pods_after = [&](const std::string& step) {
    const Scenario scenario = ParseScenario("queues: " + config("1") + "\nnodes: [{name: node, cpu: 4}]\nsteps:\n" +
                                            "- {at: 0s, submit: {name: old, queue: root.x, cpu: 1}}\n"
                                            "- {at: 10s, reload: {queues: " +
                                            config("2") + "}}\n- {at: 15s, " + step +
                                            "}\n"
                                            "- {at: 90s, submit: {name: new, queue: root.x, count: 2, cpu: 1}}");
    EXPECT_TRUE(HasVerdict(scenario, Verdict::kPass)) << step;
    return DescribePods(Play(scenario));
  };
  EXPECT_EQ(pods_after("update: {pods: old-0}"), "new 2 pending; old 1 running");
  EXPECT_EQ(pods_after("finish: {pods: old-0}"), "new 2 running; old 1 succeeded");
  EXPECT_EQ(pods_after("restart: {}"), "new 1 pending, 1 running; old 1 running");
}

TEST(Restart, MayGiveAnApplicationTheUserOfAnotherOfItsPods) {
  const Scenario scenario = ParseScenario(R"(
queues:
  partitions:
  - queues: [{name: root, submitacl: '*', queues: [{name: a, limits: [{users: [ann], maxresources: {vcore: 1}}]}]}]
nodes: [{name: node, cpu: 2}]
steps:
- {at: 0s, submit: {name: first, queue: root.a, user: ann, cpu: 1}}
- {at: 0s, submit: {name: second, app: first, queue: root.a, user: bob, cpu: 1}}
- {at: 0s, restart: {}}
)");
  EXPECT_TRUE(HasVerdict(scenario, Verdict::kPass));
}

TEST(ForeignVictims, GoFirstOrByPriority) {
  Scenario scenario = ParseScenario(R"(
fixes: [YUNIKORN-3533]
queues:
  partitions:
  - queues: [{name: root, submitacl: '*', queues: [{name: low}, {name: high, resources: {guaranteed: {vcore: 2}}}]}]
nodes: [{name: node, cpu: 2}]
steps:
- {at: 0s, submit: {name: foreign, foreign: true, node: node-0, cpu: 1, priority: 50}}
- {at: 0s, submit: {name: low, queue: root.low, cpu: 1}}
- {at: 6s, submit: {name: high, queue: root.high, cpu: 1, priority: 100}}
)");
  EXPECT_EQ(DescribePods(Play(scenario)), "foreign 1 deleted; high 1 running; low 1 running");
  scenario.fixes.Add(Fix::kForeignVictimsByPriority);
  EXPECT_EQ(DescribePods(Play(scenario)), "foreign 1 running; high 1 running; low 1 deleted");
}

}  // namespace
}  // namespace ykchaos
