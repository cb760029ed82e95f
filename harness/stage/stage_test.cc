// The stage on a cluster with no scheduler, where every call takes a second.
#include "harness/stage/stage.h"

#include <string>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_reader.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SlowCluster : public Cluster {
 public:
  explicit SlowCluster(Run& run) : run_(run) {}

  void CreatePod(PodId pod) override {
    Record(EventKind::kPodCreated, pod);
    if (const NodeId node = run_.roster().pods()[pod].starts_on) Record(EventKind::kPodBound, pod, node);
  }
  void DeletePod(PodId pod) override {
    Record(run_.cluster.pods[pod].HoldsRoom() ? EventKind::kPodTerminating : EventKind::kPodDeleted, pod);
  }
  void RemovePodAtOnce(PodId pod) override { Record(EventKind::kPodDeleted, pod); }
  void TouchPod(PodId pod) override { Record(EventKind::kPodUpdated, pod); }
  void AddFinalizer(PodId pod) override { Record(EventKind::kFinalizerAdded, pod); }
  void ResizePod(PodId /*pod*/, Revision /*revision*/) override {}
  void FailPod(PodId pod, FailReason /*reason*/) override { Record(EventKind::kPodFailed, pod); }
  void EditNode(NodeId /*node*/, Revision /*revision*/) override {}
  void StartPod(PodId pod) override { Record(EventKind::kPodStarted, pod); }
  void FinishPod(PodId pod) override { Record(EventKind::kPodSucceeded, pod); }
  void RefusePod(PodId pod, ResourceType /*lacking*/) override { Record(EventKind::kPodFailed, pod); }
  void CreateNode(NodeId node) override { Record(EventKind::kNodeAdded, {}, node); }
  void DeleteNode(NodeId node) override { Record(EventKind::kNodeRemoved, {}, node); }
  void SetCordoned(NodeId /*node*/, bool /*cordoned*/) override {}
  void WriteConfig(std::uint32_t config) override { run_.Record({.kind = EventKind::kConfigWritten, .other = config}); }
  void SetOutage(bool /*cut_off*/) override {}
  void StopScheduler() override {}
  void StartScheduler() override {}
  Duration CallTime(Draw /*draw*/) const override { return 1s; }
  bool IsBusy() const override { return run_.now() < busy_until; }

  Time busy_until{};

 private:
  void Record(EventKind kind, PodId pod, NodeId node = {}) { run_.Record({.kind = kind, .pod = pod, .node = node}); }

  Run& run_;
};

struct Staged {
  explicit Staged(const std::string& steps)
      : scenario(ParseScenario("queues: {partitions: [{queues: [{name: a}]}]}\nnodes: [{name: n, cpu: 4}]\n" + steps)) {
    stage.SetUpCluster();
    stage.Start();
  }
  Ending PlayToEnd() {
    while (!stage.ending()) run.loop.RunNext();
    return stage.ending().value_or(Ending::kOutOfTime);
  }
  Time TimeOfLast(EventKind kind) const {
    Time last = kNever;
    for (const Event& event : run.history.events) last = event.kind == kind ? event.at : last;
    return last;
  }

  Scenario scenario;
  ykchaos::Run run{scenario, 1};
  SlowCluster cluster{run};
  Stage stage{run, cluster};
};

TEST(Stage, RestsAfterFiveQuietSecondsIfNoPodWaits) {
  Staged staged("steps: [{at: 10s, submit: {name: p, running: [n-0]}}]");
  EXPECT_EQ(staged.PlayToEnd(), Ending::kAtRest);
  EXPECT_EQ(staged.run.now(), staged.TimeOfLast(EventKind::kPodStarted) + 5s);
}

TEST(Stage, GivesAWaitingPodAnotherAttemptAtPreemption) {
  Staged staged("steps: [{at: 10s, submit: {name: p}}]");
  EXPECT_EQ(staged.PlayToEnd(), Ending::kAtRest);
  EXPECT_EQ(staged.run.now(), staged.TimeOfLast(EventKind::kPodCreated) + 17s);
}

TEST(Stage, WaitsForAPodToStop) {
  Staged staged("steps: [{at: 0s, submit: {name: p, running: [n-0], grace: 1m}}, {at: 10s, delete: {pods: p-*}}]");
  EXPECT_EQ(staged.PlayToEnd(), Ending::kAtRest);
  EXPECT_GT(staged.TimeOfLast(EventKind::kPodDeleted), 70s);
  EXPECT_GT(staged.run.now(), staged.TimeOfLast(EventKind::kPodDeleted));
}

TEST(Stage, WaitsForABusySchedulerButNotForGood) {
  Staged patient("steps: []");
  patient.cluster.busy_until = 1min;
  EXPECT_EQ(patient.PlayToEnd(), Ending::kAtRest);
  EXPECT_EQ(patient.run.now(), 1min);

  Staged endless("steps: []");
  endless.cluster.busy_until = kNever;
  EXPECT_EQ(endless.PlayToEnd(), Ending::kOutOfTime);
}

TEST(Stage, RunsOutOfTimeIfItsRestIsTakenBackAgainAndAgain) {
  Staged staged("steps: []");
  for (int i = 0; i < 1000 && staged.PlayToEnd() == Ending::kAtRest; ++i) staged.stage.Resume();
  EXPECT_EQ(staged.stage.ending(), Ending::kOutOfTime);
}

TEST(Stage, EndsAtOnceWhenTheSchedulerCrashesButNotOnADataRace) {
  Staged staged("steps: []\nsettle: 1h");
  staged.run.Record({.kind = EventKind::kSchedulerBroke, .detail = Detail(Breakdown::kDataRace)});
  EXPECT_FALSE(staged.stage.ending());
  staged.run.Record({.kind = EventKind::kSchedulerBroke, .detail = Detail(Breakdown::kCrash)});
  EXPECT_EQ(staged.stage.ending(), Ending::kBreakdown);
}

TEST(Stage, CountsSettleAndTheWindowOfFaultsFromWhenTheLastStepHasRun) {
  Staged staged(
      "steps: [{at: 0s, submit: {name: p, count: 100}}, {at: 5s, submit: {name: q}}]\n"
      "faults: [{point: pod.bind}]\nsettle: 30s");
  staged.PlayToEnd();
  const Time last_call = staged.TimeOfLast(EventKind::kPodCreated);
  EXPECT_GT(last_call, 100s);
  EXPECT_EQ(staged.run.now(), last_call + 30s);
  EXPECT_TRUE(staged.run.faults.MayFireLater(FailPoint::kBind, last_call + 29s));
  EXPECT_FALSE(staged.run.faults.MayFireLater(FailPoint::kBind, last_call + 30s));
}

TEST(Stage, NamesTheStepsThatFoundNothingToActOn) {
  Staged staged(R"(steps:
- {at: 0s, submit: {name: p}}
- {at: 10s, update: {pods: p}}
- {at: 20s, finish: {pods: p-*}}
- {at: 30s, removeNode: {node: n-0}}
- {at: 40s, flap: {node: n-0}}
- {at: 50s, drain: {node: n-0}}
)");
  staged.PlayToEnd();
  EXPECT_THAT(
      staged.stage.Wrap({}).omissions,
      ElementsAre("step 2 did nothing: no pod matched 'p'", "step 3 did nothing: no pod on a node matched 'p-*'",
                  HasSubstr("step 5 did nothing: there was no node n-0"), HasSubstr("step 6")));
}

TEST(Stage, OmitsNothingIfEveryStepActs) {
  Staged staged("steps: [{at: 0s, submit: {name: p}}, {at: 9s, update: {pods: p-*}}, {at: 9s, flap: {node: n-0}}]");
  staged.PlayToEnd();
  EXPECT_THAT(staged.stage.Wrap({}).omissions, IsEmpty());
}

}  // namespace
}  // namespace ykchaos
