#include <vector>

#include <gmock/gmock.h>

#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/scenario/tight_config.h"
#include "harness/search/shrink/diagnosis.h"
#include "harness/search/shrink/failure.h"
#include "harness/search/shrink/shrinker.h"
#include "harness/search/shrink/test_targets.h"
#include "harness/search/shrink/trial.h"
#include "harness/search/shrink/weight.h"
#include "harness/sim/simulator.h"
#include "harness/yunikorn/config/config_writer.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;

Scenario Shrunk(const Scenario& scenario, Rule rule, bool keep_queues = false) {
  return ShrinkFailure(kSimulator, scenario, {.rule = rule, .cured_by = FindCure(kSimulator, scenario, {}, rule)},
                       {keep_queues, 2})
      .scenario;
}

TEST(Shrinker, TakesAFailedDeleteAmong24PodsToTwoPodsOnOneNode) {
  const Scenario shrunk = Shrunk(LoadBundledScenario("victim-delete-failure"), Rule::kVictimNotDeleted);
  EXPECT_EQ(CountPods(shrunk), 2);
  EXPECT_THAT(NodeNames(shrunk), ElementsAre("node-0"));
  EXPECT_THAT(ScenarioText(shrunk), testing::HasSubstr("- {name: node, cpu: 1}"));
  EXPECT_EQ(SeedsThatBreak(kSimulator, shrunk, {}, Rule::kVictimNotDeleted, 30).size(), 30U);
}

TEST(Shrinker, TurnsAProbabilityIntoTheOneHitThatMatters) {
  Scenario scenario = TightTwoQueue{.nodes = 1, .low_guarantee = 0, .low_max = 0, .high_guarantee = 4}.WaveScenario(4);
  scenario.faults = {{.point = FailPoint::kDelete, .probability = 0.4}};
  scenario.seed = SeedsThatBreak(kSimulator, scenario, {}, Rule::kVictimNotDeleted, 10).at(0);
  const Scenario shrunk = Shrunk(scenario, Rule::kVictimNotDeleted);
  ASSERT_EQ(shrunk.faults.size(), 1U);
  EXPECT_EQ(shrunk.faults[0].probability, 1);
  EXPECT_EQ(shrunk.faults[0].times, 1U);
}

TEST(Shrinker, TurnsFlapsByChanceIntoOneStep) {
  Scenario scenario = TightTwoQueue{.nodes = 1, .low_guarantee = 0, .high_guarantee = 0}.WaveScenario(0);
  scenario.faults = {{.point = FailPoint::kNodeFlap, .delay = 1s, .probability = 0.2}};
  scenario.seed = SeedsThatBreak(kSimulator, scenario, {}, Rule::kAllocationMissing, 10).at(0);
  const Scenario shrunk = Shrunk(scenario, Rule::kAllocationMissing);
  EXPECT_THAT(shrunk.faults, testing::IsEmpty());
  EXPECT_EQ(ActionsOf<Flap>(shrunk).size(), 1U);
}

// Evicting for a smaller ask than its victims is the commoner way to starve, and one cut away.
TEST(Shrinker, KeepsToTheDefectThatItBeganWith) {
  const Scenario shrunk = Shrunk(LoadBundledScenario("deleted-property-stays"), Rule::kAskStarved);
  EXPECT_THAT(FindCure(kSimulator, shrunk, {}, Rule::kAskStarved).Names(), ElementsAre("reload-resets-properties"));
}

TEST(Shrinker, CopesWithATargetThatShowsAFailureOnlyEveryOtherTime) {
  int runs = 0;
  const FakeTarget flaky(TargetKind::kVirtual, [&](const Scenario& scenario, std::uint64_t seed, FixSet /*fixes*/) {
    return Simulate(scenario, {seed, ++runs % 2 == 0 ? FixSet{Fix::kRetryDelete} : FixSet()});
  });
  const Scenario scenario = LoadBundledScenario("victim-delete-failure");
  const ShrunkFailure shrunk =
      ShrinkFailure(flaky, scenario, {Rule::kVictimNotDeleted}, {.tries = 2, .guide = &kSimulator});
  EXPECT_EQ(CountPods(shrunk.scenario), 2);
  EXPECT_EQ(shrunk.runs, static_cast<std::uint64_t>(runs));
  // It never fails twice running, so with no patience nothing is taken.
  EXPECT_EQ(CountPods(ShrinkFailure(flaky, scenario, {Rule::kVictimNotDeleted}, {}).scenario), CountPods(scenario));
}

TEST(Shrinker, ShortensAWaitTogetherWithTheTimeoutThatItWaitsFor) {
  const Scenario scenario = ParseScenario(R"(
queues: {partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: a}]}]}]}
nodes: [{name: node, cpu: 4}, {name: spare, cpu: 4}]
steps:
- {at: 0s, submit: {name: fill, queue: root.a, cpu: 3, gang: {minMember: 3}}}
- {at: 5s, submit: {name: daemon, queue: root.a, cpu: 2, daemon: true, node: node-0}}
- {at: 2h, submit: {name: late, queue: root.a, cpu: 1}}
- {after: {event: pod.bind}, cordon: {node: spare-0}})");
  const Scenario shrunk = Shrunk(scenario, Rule::kPodEndedWithoutCause);
  EXPECT_LT(Try(kSimulator, shrunk, shrunk.seed, {}).length, 1min) << ScenarioText(shrunk);
}

GoPlace PlaceIn(Breakdown breakdown, Rule rule, const std::string& note) {
  Recording recording = Simulate(LoadBundledScenario("control"), {});
  recording.history.notes = {note};
  recording.history.events = {{.kind = EventKind::kSchedulerBroke, .detail = Detail(breakdown)}};
  return PlaceOf(recording, rule);
}

TEST(GoPlace, OfACrashIsTheInnermostFrameThatIsNoMereServant) {
  const std::string stack =
      "panic: nil\n\ngoroutine 9 [running]:\nsort.Slice({0x1, 0x2})\n\tsort/slice.go:3 +0x1\n"
      "github.com/apache/yunikorn-core/pkg/common/resources.(*Sum).Add(...)\n\t/my src/resources/sum.go:7\n"
      "github.com/apache/yunikorn-core/pkg/tree.(*Leaf).grow.func1(0xc0, {0x1?, 0x2})\n\t/my src/leaf.go:42 +0x1d\n"
      "github.com/apache/yunikorn-core/pkg/tree.Walk()\n\t/my src/walk.go:5 +0x2\n";
  EXPECT_THAT(PlaceIn(Breakdown::kCrash, Rule::kSchedulerCrashed, stack),
              testing::FieldsAre("tree.Leaf.grow.func1", "leaf.go:42"));
  EXPECT_EQ(PlaceIn(Breakdown::kHang, Rule::kSchedulerHung, stack), GoPlace());
}

TEST(GoPlace, OfARaceIsTheSameWhicheverAccessCameFirst) {
  const std::string read = " read at 0x1 by goroutine 7:\n  yunikorn/tree.Get()\n      /src/get.go:1 +0x1\n";
  const std::string write = " write at 0x1 by goroutine 8:\n  yunikorn/tree.Set()\n      /src/set.go:2 +0x1\n";
  const std::vector reports = {read + "\nPrevious" + write, write + "\nPrevious" + read};
  for (const std::string& report : reports)
    EXPECT_EQ(PlaceIn(Breakdown::kDataRace, Rule::kDataRace, report).function, "tree.Get and tree.Set");
}

TEST(Shrinker, LeavesAUsersQueuesAlone) {
  const Scenario scenario = LoadBundledScenario("three-victims-needed");
  const Scenario shrunk = Shrunk(scenario, Rule::kTooFewVictims, true);
  EXPECT_EQ(QueueConfigText(*shrunk.queues, shrunk.types), QueueConfigText(*scenario.queues, scenario.types));
  EXPECT_LT(WeightOf(shrunk), WeightOf(scenario));
}

TEST(Shrinker, OffersOnlyLighterScenariosThatPlayAsTheirFilesDo) {
  for (const char* name : {"timeout-panic", "quota-panic", "unbound-pod-adopted"}) {
    const Scenario scenario = LoadBundledScenario(name);
    const std::vector<Scenario> smaller = SmallerScenarios(scenario, {kSimulator});
    EXPECT_GT(smaller.size(), 15U);
    for (const Scenario& candidate : smaller) {
      EXPECT_LT(WeightOf(candidate), WeightOf(scenario));
      EXPECT_EQ(Simulate(ParseScenario(ScenarioText(candidate)), {}).history.Digest(),
                Simulate(candidate, {}).history.Digest())
          << ScenarioText(candidate);
    }
  }
}

TEST(Shrinker, NeverResizesARequestToZero) {
  Scenario scenario = LoadBundledScenario("resize-before-submit");
  // One cut turns memory into whole CPUs, and this is less than one.
  ActionsOf<ResizePods>(scenario).at(0)->request.Set(kMemory, kGibibyte / 2);
  for (const Scenario& candidate : SmallerScenarios(scenario, {kSimulator}))
    EXPECT_NO_THROW(ParseScenario(ScenarioText(candidate))) << ScenarioText(candidate);
}

TEST(Diagnosis, BlamesTheNarrowestFixAndTheFirstRuleToBreak) {
  const Diagnosis victims =
      Diagnose(kSimulator, LoadBundledScenario("three-victims-needed"), {}, Rule::kPreemptorStuck, {});
  EXPECT_EQ(victims.rule, Rule::kTooFewVictims);
  EXPECT_THAT(victims.cure.Names(), ElementsAre("YUNIKORN-3137"));
  // A retried bind would hide this one too.
  EXPECT_THAT(
      FindCure(kSimulator, LoadBundledScenario("update-after-failed-bind"), {}, Rule::kPhantomAllocation).Names(),
      ElementsAre("YUNIKORN-3355"));
}

TEST(Diagnosis, FindsACureOfTwoFixes) {
  Scenario scenario = LoadBundledScenario("pod-joins-failed-application");
  scenario.steps.push_back({20s, Submit{{"lost", "lost", "root.a"}}});
  scenario.faults.push_back({.point = FailPoint::kBind, .times = 1});
  EXPECT_THAT(FindCure(kSimulator, scenario, {}, Rule::kPodLost).Names(),
              ElementsAre("YUNIKORN-2884", "fail-late-pods"));
}

TEST(Shrinker, CutsALargeScenarioDownRoughlyAndTellsOfItsProgress) {
  const Scenario large = ParseScenario(R"(
queues: {partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: low}, {name: high, resources: {guaranteed: {vcore: 99}}}]}]}]}
nodes: [{name: node, count: 40, cpu: 10}]
steps:
- {at: 0s, submit: {name: low, queue: root.low, count: 400, cpu: 1}}
- {at: 20s, submit: {name: high, queue: root.high, count: 16, cpu: 3}}
)");
  std::vector<int> told;
  const Scenario small =
      ShrinkRoughly(kSimulator, large, {Rule::kTooFewVictims},
                    {.on_progress = [&](const Scenario& so_far) { told.push_back(CountPods(so_far)); }});
  EXPECT_LE(CountPods(small), 100);
  EXPECT_TRUE(Try(kSimulator, small, small.seed, {}).Breaks(Rule::kTooFewVictims));
  EXPECT_EQ(told.at(0), 416);
}

}  // namespace
}  // namespace ykchaos
