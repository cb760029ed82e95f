// The rules that are judged at rest, when the scheduler's books cannot be had.
#include <gmock/gmock.h>

#include "oracles/test_run.h"

namespace ykchaos {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

TEST(WithoutBooks, OnlyTheRulesAboutTheBooksAreLeftUnchecked) {
  TestRun run;
  run.Running(PodIn("b", "low", 1));
  EXPECT_THAT(RulesIn(run.WithoutBooks()), IsEmpty());
  EXPECT_THAT(run.WithoutBooks().not_checked,
              ElementsAre(Rule::kVictimNotReleased, Rule::kEventNotSent, Rule::kNodeWithoutBind, Rule::kBoundElsewhere,
                          Rule::kUnboundPodAssumed, Rule::kUnknownNode, Rule::kAllocationMissing,
                          Rule::kPhantomAllocation, Rule::kShimCacheStale, Rule::kNodeViewStale, Rule::kDoubleCount,
                          Rule::kTotalMismatch, Rule::kUsageMismatch, Rule::kPreemptingNotZero));
}

TEST(WithoutBooks, AVictimMustGoAndItsAskerMustRun) {
  TestRun run;
  const PodId victim = run.Running(PodIn("b", "low", 4));
  const PodId asker = run.Waiting(PodIn("a", "high", 4));
  run.Preempt(asker, {victim});
  EXPECT_THAT(RulesIn(run.WithoutBooks()), ElementsAre("preemptor-stuck", "victim-not-deleted"));
  run.Remove(victim);
  EXPECT_THAT(RulesIn(run.WithoutBooks()), ElementsAre("preemptor-stuck"));
  run.Place(asker);
  EXPECT_THAT(RulesIn(run.WithoutBooks()), IsEmpty());
}

TEST(WithoutBooks, ARestartClearsAMark) {
  TestRun run;
  run.Preempt({}, {run.Running(PodIn("b", "low", 4))}, PreemptionKind::kQuota);
  EXPECT_THAT(RulesIn(run.WithoutBooks()), Contains("victim-not-deleted"));
  run.Add({.kind = EventKind::kSchedulerStopped});
  run.Add({.kind = EventKind::kSchedulerStarted});
  EXPECT_THAT(RulesIn(run.WithoutBooks()), Not(Contains("victim-not-deleted")));
}

TEST(WithoutBooks, APendingPodMustHaveAnAsk) {
  TestRun run;
  const PodId pod = run.Waiting(PodIn("b", "huge", 8));
  EXPECT_THAT(RulesIn(run.WithoutBooks()), IsEmpty());
  run.Add({.kind = EventKind::kAskRemoved, .pod = pod});
  EXPECT_THAT(RulesIn(run.WithoutBooks()), ElementsAre("pod-lost"));
}

TEST(WithoutBooks, AnAskIsStarvedOnlyIfItHasALawfulVictim) {
  for (const int priority : {0, 1}) {
    TestRun run;
    run.Running(PodIn("b", "low", 4, priority));
    run.Waiting(PodIn("a", "high", 4));
    EXPECT_EQ(RulesIn(run.WithoutBooks()).contains("ask-starved"), priority == 0);
  }
}

TEST(WithoutBooks, AnAskThatFitsMayWaitOnlyForAnothersReservation) {
  TestRun run;
  run.Running(PodIn("b", "first", 1));
  const PodId huge = run.Waiting(PodIn("b", "huge", 4));
  run.Waiting(PodIn("b", "small", 1));
  run.Add({.kind = EventKind::kReserved, .pod = huge, .node = TestRun::kNode});
  EXPECT_THAT(RulesIn(run.WithoutBooks()), IsEmpty());
  run.Add({.kind = EventKind::kUnreserved, .pod = huge, .node = TestRun::kNode});
  EXPECT_THAT(RulesIn(run.WithoutBooks()), ElementsAre("fitting-ask-waits"));
}

TEST(WithoutBooks, NothingIsJudgedWhileTheSchedulerIsDown) {
  TestRun run;
  run.Waiting(PodIn("b", "small", 1));
  run.Add({.kind = EventKind::kSchedulerStopped});
  EXPECT_THAT(RulesIn(run.WithoutBooks()), IsEmpty());
  EXPECT_THAT(run.WithoutBooks().not_checked, Contains(Rule::kFittingAskWaits));
}

// As with kube-scheduler, these runs have no event of the core.
TEST(WithoutCoreEvents, APodMayWaitOnlyIfNoOpenNodeHasRoom) {
  TestRun run;
  run.RunningForeign(3, true);
  run.Create(PodIn("a", "large", 2));
  EXPECT_THAT(RulesIn(run.WithoutBooks()), IsEmpty());
  EXPECT_THAT(run.WithoutBooks().not_checked, testing::IsSupersetOf({Rule::kAskStarved, Rule::kPodLost}));
  run.Create(PodIn("a", "small", 1));
  EXPECT_THAT(RulesIn(run.WithoutBooks()), ElementsAre("fitting-ask-waits"));
}

TEST(WithoutCoreEvents, NoWaitIsJudgedIfAQueueCouldBeItsReason) {
  TestRun run([](QueueSpec&, QueueSpec& b) { b.quota.max = Cpu(1); });
  run.Create(PodIn("b", "large", 2));
  EXPECT_THAT(RulesIn(run.WithoutBooks()), IsEmpty());
  EXPECT_THAT(run.WithoutBooks().not_checked, Contains(Rule::kFittingAskWaits));
}

TEST(RuleLabel, SaysWhatTheOracleIsAbout) {
  EXPECT_EQ(LabelOf(Rule::kAskStarved), "ask-starved (P5: laws of preemption)");
}

}  // namespace
}  // namespace ykchaos
