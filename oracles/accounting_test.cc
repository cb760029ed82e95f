// P1 to P4.
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "oracles/test_run.h"

namespace ykchaos {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

// `b` fills the node, and a pod of `a` has marked it.
class MarkedVictim : public testing::Test {
 protected:
  MarkedVictim() { run_.Preempt(asker_, {victim_}); }

  TestRun run_;
  PodId victim_ = run_.Running(PodIn("b", "low", 4));
  PodId asker_ = run_.Waiting(PodIn("a", "high", 4));
};

TEST(Placement, OfOneApplicationTooManyBreaksMaxapplications) {
  TestRun run([](QueueSpec& a, QueueSpec&) { a.quota.max_applications = 1; });
  run.Running(PodIn("a", "first", 1));
  run.Running(PodIn("a", "first", 1));
  run.Running(PodIn("b", "elsewhere", 1));
  EXPECT_THAT(RulesIn(run.SoFar()), IsEmpty());
  run.Running(PodIn("a", "second", 1));
  EXPECT_THAT(RulesIn(run.SoFar()), ElementsAre("too-many-applications"));
}

TEST(Placement, AfterARestartCountsTheApplicationsThatAreNotBookedYet) {
  for (const std::string app : {"first", "second"}) {
    TestRun run([](QueueSpec& a, QueueSpec&) { a.quota.max_applications = 1; });
    run.Running(PodIn("a", "first", 1));
    const PodId waiting = run.Waiting(PodIn("a", app, 1));
    run.Add({.kind = EventKind::kSchedulerStopped});
    run.Add({.kind = EventKind::kSchedulerStarted});
    Roster& roster = run.history.roster;
    run.Add({.kind = EventKind::kAppPlaced, .app = roster.AppOf(waiting), .other = roster.InternQueue("root.a").value});
    run.Place(waiting);
    EXPECT_EQ(RulesIn(run.SoFar()).contains("too-many-applications"), app == "second");
  }
}

// `limit` allows one application. Kim of the group `lab` runs one, and `second` starts another.
std::set<std::string> StartBesideKim(Limit limit, const Submitter& second) {
  limit.max_applications = 1;
  TestRun run([&](QueueSpec& a, QueueSpec&) { a.limits = {limit}; });
  PodSpec pod = PodIn("a", "first", 1);
  pod.submitter = {.user = "kim", .groups = {"lab"}};
  run.Running(pod);
  pod = PodIn("a", "second", 1);
  pod.submitter = second;
  run.Running(pod);
  return RulesIn(run.SoFar());
}

TEST(Placement, KeepsTheMaxapplicationsOfUsersAndGroups) {
  EXPECT_THAT(StartBesideKim({.users = {"*"}}, {.user = "kim"}), ElementsAre("too-many-applications"));
  EXPECT_THAT(StartBesideKim({.users = {"*"}}, {.user = "lee"}), IsEmpty());
  EXPECT_THAT(StartBesideKim({.groups = {"lab"}}, {.user = "lee", .groups = {"lab"}}),
              ElementsAre("too-many-applications"));
  EXPECT_THAT(StartBesideKim({.groups = {"lab"}}, {.user = "lee", .groups = {"ops"}}), IsEmpty());
}

TEST(FailedApplication, MayFailAPodThatWaitsAndNotOneThatRuns) {
  for (const FailReason reason : {FailReason::kGangTimeout, FailReason::kApplicationRejected}) {
    TestRun run;
    run.Add({.kind = EventKind::kPodFailed, .detail = Detail(reason), .pod = run.Waiting(PodIn("a", "job", 1))});
    EXPECT_THAT(RulesIn(run.SoFar()), IsEmpty());
    run.Add({.kind = EventKind::kPodFailed, .detail = Detail(reason), .pod = run.Running(PodIn("a", "job", 1))});
    EXPECT_THAT(RulesIn(run.SoFar()), ElementsAre("running-pod-failed"));
  }
}

TEST(Placement, OnANodeThatTheSelectorRulesOutIsUnsuitable) {
  TestRun run;
  PodSpec pod = PodIn("a", "picky", 1);
  pod.selector = {{"disk", "ssd"}};
  run.Running(pod);
  EXPECT_THAT(RulesIn(run.SoFar()), ElementsAre("node-unsuitable"));
}

TEST_F(MarkedVictim, ThatGoesAndMakesRoomBreaksNoRule) {
  run_.Remove(victim_);
  run_.Place(asker_);
  EXPECT_THAT(RulesIn(run_.AtRest()), IsEmpty());
  EXPECT_THAT(run_.AtRest().not_checked, ElementsAre(Rule::kEventNotSent, Rule::kUsageMismatch));
}

TEST_F(MarkedVictim, ThatRunsOnIsDescribedInFull) {
  const Judgement judgement = run_.AtRest();
  EXPECT_THAT(RulesIn(judgement), UnorderedElementsAre("victim-not-deleted", "preempting-not-zero", "preemptor-stuck"));
  EXPECT_THAT(judgement.violations[0].details,
              ElementsAre(HasSubstr("cpu 4"), HasSubstr("task"), HasSubstr("preempted: true"),
                          "preemptingResource of root.b: cpu 4", HasSubstr("reservation of node-0")));
}

TEST_F(MarkedVictim, ThatTheShimStillHoldsIsNotReleased) {
  run_.Remove(victim_);
  run_.Place(asker_);
  EXPECT_THAT(RulesIn(run_.AtRest([&](SchedulerBooks& books) { books.shim_pods[victim_].cached = true; })),
              ElementsAre("victim-not-released"));
}

TEST_F(MarkedVictim, IsNotCheckedBeforeRest) {
  EXPECT_THAT(RulesIn(run_.SoFar()), IsEmpty());
  EXPECT_THAT(run_.SoFar().not_checked, Contains(Rule::kVictimNotDeleted));
}

// One pod runs, and one waits that fits nowhere.
class Books : public testing::Test {
 protected:
  std::set<std::string> With(const TestRun::Tamper& tamper) const { return RulesIn(run_.AtRest(tamper)); }

  TestRun run_;
  PodId running_ = run_.Running(PodIn("b", "running", 2));
  PodId waiting_ = run_.Waiting(PodIn("b", "waiting", 3));
};

TEST_F(Books, ThatAgreeBreakNoRule) { EXPECT_THAT(RulesIn(run_.AtRest()), IsEmpty()); }

TEST_F(Books, LoseAPodThatHasNoAsk) {
  run_.Create(PodIn("b", "forgotten", 1));
  EXPECT_THAT(RulesIn(run_.AtRest()), ElementsAre("pod-lost"));
}

TEST_F(Books, OfTheShimAreHeldToTheCluster) {
  EXPECT_THAT(With([&](auto& books) { books.shim_pods[waiting_].named_node = TestRun::kNode; }),
              ElementsAre("node-without-bind"));
  EXPECT_THAT(With([&](auto& books) { books.shim_pods[waiting_].assumed = true; }), ElementsAre("unbound-pod-assumed"));
  EXPECT_THAT(With([&](auto& books) { books.shim_pods[running_].named_node = TestRun::kCordonedNode; }),
              ElementsAre("bound-elsewhere"));
  EXPECT_THAT(With([&](auto& books) { books.shim_pods[running_].assigned_node = {}; }),
              ElementsAre("shim-cache-stale"));
  EXPECT_THAT(With([&](auto& books) { books.shim_knows_node[TestRun::kNode] = 0; }),
              UnorderedElementsAre("unknown-node", "node-view-stale"));
}

TEST_F(Books, MayHaveARunningPodAssumed) {
  EXPECT_THAT(With([&](auto& books) { books.shim_pods[running_].assumed = true; }), IsEmpty());
}

TEST_F(Books, OfTheCoreAreHeldToTheCluster) {
  EXPECT_THAT(With([&](auto& books) { books.core_nodes[TestRun::kNode].allocations.clear(); }),
              Contains("allocation-missing"));
  EXPECT_THAT(With([&](auto& books) { books.core_nodes[TestRun::kCordonedNode].allocations = {running_}; }),
              Contains("double-count"));
  EXPECT_THAT(With([&](auto& books) { books.core_nodes[TestRun::kCordonedNode].schedulable = true; }),
              ElementsAre("node-view-stale"));
  run_.Add({.kind = EventKind::kPodSucceeded, .pod = running_});
  EXPECT_THAT(RulesIn(run_.AtRest()), Contains("phantom-allocation"));
}

TEST_F(Books, HaveEveryTotalSummedAfresh) {
  const std::vector<TestRun::Tamper> tampers = {
      [](SchedulerBooks& books) { books.queues[0].allocated += Cpu(1); },
      [](SchedulerBooks& books) { books.queues[2].pending += Cpu(1); },
      [](SchedulerBooks& books) { books.apps[0].allocated += Cpu(1); },
      [](SchedulerBooks& books) { books.core_nodes[TestRun::kNode].available += Cpu(1); },
      [](SchedulerBooks& books) { books.core_nodes[TestRun::kNode].occupied += Cpu(1); }};
  for (const TestRun::Tamper& tamper : tampers) EXPECT_THAT(With(tamper), ElementsAre("total-mismatch"));
}

TEST_F(Books, DoNotExcuseAnAskThatFitsUnlessItsNodeIsReserved) {
  run_.Waiting(PodIn("b", "small", 2));
  EXPECT_THAT(RulesIn(run_.AtRest()), ElementsAre("fitting-ask-waits"));
  EXPECT_THAT(With([&](auto& books) { books.core_nodes[TestRun::kNode].reservations = {waiting_}; }), IsEmpty());
}

TEST_F(Books, NeedACauseForAPodsEnd) {
  run_.Add({.kind = EventKind::kDeleteRequested, .pod = waiting_});
  run_.Remove(waiting_);
  EXPECT_THAT(RulesIn(run_.SoFar()), IsEmpty());
  run_.Remove(running_);
  EXPECT_THAT(RulesIn(run_.SoFar()), ElementsAre("pod-ended-without-cause"));
}

TEST(Placements, MayNotOverfillANodeUnlessTheCauseWasNotDelivered) {
  for (const bool delivered : {true, false}) {
    TestRun run;
    run.RunningForeign(3, delivered);
    const PodId pod = run.Waiting(PodIn("b", "late", 2));
    run.Place(pod);
    run.Add({.kind = EventKind::kPodFailed, .detail = Detail(FailReason::kOutOfRoom), .pod = pod});
    const std::string excuse = delivered ? "" : " (environment)";
    EXPECT_THAT(RulesIn(run.SoFar()), UnorderedElementsAre("node-over-capacity" + excuse, "pod-refused" + excuse));
    EXPECT_THAT(run.SoFar().violations[1].message, HasSubstr("node-0, which is short of cpu 1"));
  }
}

TEST(Placements, AreHeldToTheMaxAsLastWritten) {
  TestRun run;
  run.Running(PodIn("b", "first", 1));
  run.Reload([](QueueSpec&, QueueSpec& b) { b.quota.max = Cpu(1); });
  run.Running(PodIn("b", "early", 1));
  EXPECT_THAT(RulesIn(run.SoFar()), ElementsAre("queue-over-max (environment)"));
  run.Add({.kind = EventKind::kConfigApplied});
  run.Running(PodIn("b", "late", 1));
  EXPECT_THAT(RulesIn(run.SoFar()), Contains("queue-over-max"));
}

TEST(Placements, AreHeldToUserLimitsButRecoveredPodsAreNot) {
  TestRun run([](QueueSpec&, QueueSpec& b) { b.limits = {{.users = {"*"}, .max = Cpu(1)}}; });
  run.Running(PodIn("b", "first", 1));
  run.Place(run.Waiting(PodIn("b", "recovered", 1)), true);
  EXPECT_THAT(RulesIn(run.SoFar()), IsEmpty());
  run.Running(PodIn("b", "second", 1));
  EXPECT_THAT(RulesIn(run.SoFar()), ElementsAre("user-over-limit"));
}

TEST(Settling, NeedsTheSchedulerAlive) {
  for (const auto& [breakdown, rule] : {std::pair(Breakdown::kCrash, "scheduler-crashed"),
                                        {Breakdown::kHang, "scheduler-hung"},
                                        {Breakdown::kDataRace, "data-race"}}) {
    TestRun run;
    run.history.notes = {"what happened\nthe log"};
    run.Add({.kind = EventKind::kSchedulerBroke, .detail = Detail(breakdown)});
    EXPECT_THAT(RulesIn(run.SoFar()), ElementsAre(rule));
    EXPECT_THAT(run.SoFar().violations[0].details, ElementsAre("the log"));
  }
}

TEST(Settling, CallsRepeatedEvictionAStormUnlessSomethingOutsideCausesIt) {
  for (const bool has_outside_cause : {false, true}) {
    TestRun run;
    PodId pod = run.Running(PodIn("b", "comes-back", 1));
    for (int round = 0; round < 8; ++round) {
      if (has_outside_cause) run.Add({.kind = EventKind::kNodeCordoned, .node = TestRun::kCordonedNode});
      run.Add(
          {.kind = EventKind::kMarked, .detail = Detail(PreemptionKind::kQuota), .pod = pod, .other = PodId::kNone});
      run.Add({.kind = EventKind::kPodDeleted, .pod = pod});
      pod = run.history.roster.MintSuccessor(pod);
      run.Add({.kind = EventKind::kPodCreated, .pod = pod});
    }
    EXPECT_EQ(RulesIn(run.SoFar()).contains("eviction-storm"), !has_outside_cause);
  }
}

}  // namespace
}  // namespace ykchaos
