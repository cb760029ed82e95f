// P5.
#include <gmock/gmock.h>

#include "oracles/test_run.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// By default a lawful preemption: four pods of `b` fill the node, and one of `a` takes one of them.
struct Case {
  std::set<std::string> Rules() const {
    TestRun run(edit);
    std::vector<PodId> pods = {run.Running(victim), run.Running(victim), run.Running(victim), run.Running(victim)};
    if (first_is_originator) run.Add({.kind = EventKind::kOriginatorChosen, .pod = pods[0]});
    pods.resize(victims);
    run.Preempt(run.Waiting(asker), pods, kind);
    return RulesIn(run.SoFar());
  }

  std::function<void(QueueSpec&, QueueSpec&)> edit = [](QueueSpec&, QueueSpec&) {};
  PodSpec asker = PodIn("a", "high", 1);
  PodSpec victim = PodIn("b", "low", 1);
  std::size_t victims = 1;
  PreemptionKind kind = PreemptionKind::kQueue;
  bool first_is_originator = false;
};

Case WithProperty(bool on_asker, const std::string& key, const std::string& value, std::int32_t victim_priority = 0) {
  return {.edit = [=](QueueSpec& a, QueueSpec& b) { (on_asker ? a : b).quota.properties[key] = value; },
          .victim = PodIn("b", "low", 1, victim_priority)};
}

TEST(Laws, AllowALawfulPreemption) { EXPECT_THAT(Case().Rules(), IsEmpty()); }

TEST(Laws, WantTheAskerUnderAGuarantee) {
  EXPECT_THAT(Case{[](QueueSpec& a, QueueSpec&) { a.quota.guaranteed = {}; }}.Rules(),
              ElementsAre("asker-over-guarantee"));
}

TEST(Laws, CountEarlierAskersAsPlaced) {
  TestRun run([](QueueSpec& a, QueueSpec&) { a.quota.guaranteed = Cpu(3); });
  const std::vector<PodId> victims = {run.Running(PodIn("b", "low", 2)), run.Running(PodIn("b", "low", 2))};
  run.Preempt(run.Waiting(PodIn("a", "high", 2)), {victims[0]});
  EXPECT_THAT(RulesIn(run.SoFar()), IsEmpty());
  run.Preempt(run.Waiting(PodIn("a", "high", 2)), {victims[1]});
  EXPECT_THAT(RulesIn(run.SoFar()), ElementsAre("asker-over-guarantee"));
}

TEST(Laws, BarAnAskerThatMayNotPreemptOrNotYet) {
  Case never;
  never.asker.may_preempt = false;
  EXPECT_THAT(never.Rules(), ElementsAre("asker-may-not-preempt"));
  EXPECT_THAT(WithProperty(true, "preemption.delay", "1h").Rules(), ElementsAre("asker-may-not-preempt"));
}

TEST(Laws, RankByPriorityOffsetsAndFences) {
  EXPECT_THAT(WithProperty(true, "priority.offset", "0", 1).Rules(), ElementsAre("victim-outranks-asker"));
  EXPECT_THAT(WithProperty(false, "priority.offset", "1").Rules(), ElementsAre("victim-outranks-asker"));
  EXPECT_THAT(WithProperty(true, "priority.offset", "1", 1).Rules(), IsEmpty());
  EXPECT_THAT(WithProperty(false, "priority.policy", "fence", 1000).Rules(), IsEmpty());
}

TEST(Laws, KeepVictimsToOtherQueuesWithinTheFence) {
  EXPECT_THAT(Case{.victim = PodIn("a", "low", 1)}.Rules(), ElementsAre("victim-in-own-queue"));
  EXPECT_THAT(WithProperty(true, "preemption.policy", "fence").Rules(), ElementsAre("victim-outside-fence"));
}

TEST(Laws, ExemptDisabledQueuesAndDaemons) {
  EXPECT_THAT(WithProperty(false, "preemption.policy", "disabled").Rules(), ElementsAre("victim-exempt"));
  Case daemon;
  daemon.victim.daemon = true;
  EXPECT_THAT(daemon.Rules(), ElementsAre("victim-exempt"));
}

TEST(Laws, WantAForeignVictimOfStrictlyLowerPriority) {
  for (const std::int32_t priority : {0, 1}) {
    TestRun run;
    const PodId foreign = run.RunningForeign(4, true);
    run.Preempt(run.Waiting(PodIn("a", "high", 1, priority)), {foreign});
    EXPECT_EQ(RulesIn(run.SoFar()),
              priority == 0 ? std::set<std::string>{"victim-outranks-asker"} : std::set<std::string>());
  }
}

TEST(Laws, LeaveTheVictimsQueueItsGuarantee) {
  EXPECT_THAT(Case{[](QueueSpec&, QueueSpec& b) { b.quota.guaranteed = Cpu(3); }}.Rules(), IsEmpty());
  EXPECT_THAT(Case{[](QueueSpec&, QueueSpec& b) { b.quota.guaranteed = Cpu(4); }}.Rules(),
              ElementsAre("victim-below-guarantee"));
}

TEST(Laws, WantNeitherTooManyVictimsNorTooFew) {
  EXPECT_THAT(Case{.victims = 2}.Rules(), ElementsAre("needless-victim"));
  EXPECT_THAT(Case{.asker = PodIn("a", "high", 2)}.Rules(), ElementsAre("too-few-victims"));
}

TEST(Laws, CountTheRoomOfAVictimThatStillWaitsForItsPlaceholderToGo) {
  for (const int member_cpus : {1, 2}) {
    TestRun run;
    PodSpec member = PodIn("b", "gang", member_cpus);
    member.task_group = "g";
    PodSpec daemon = PodIn("a", "daemon", 3);
    daemon.daemon = true;
    daemon.node = "node-0";
    const PodId victim = run.Waiting(member);
    run.Preempt(run.Waiting(daemon), {victim}, PreemptionKind::kRequiredNode);
    EXPECT_EQ(RulesIn(run.SoFar()).contains("needless-victim"), member_cpus == 1);
  }
}

TEST(Laws, ExcuseAVictimMadeNeedlessByNewsStillOnItsWay) {
  TestRun run;
  const PodId finished = run.Running(PodIn("b", "low", 2));
  const PodId victim = run.Running(PodIn("b", "low", 2));
  run.Add({.kind = EventKind::kPodSucceeded, .pod = finished});
  run.Preempt(run.Waiting(PodIn("a", "high", 2)), {victim});
  EXPECT_THAT(RulesIn(run.SoFar()), ElementsAre("needless-victim (environment)"));
}

TEST(Laws, ExcuseNothingOnceTheUnseenLagHasPassedInSilence) {
  for (const Duration lag : {Duration(1s), Duration(2min)}) {
    TestRun run;
    run.history.unseen_lag = lag;
    const PodId victim = run.Running(PodIn("b", "low", 1));
    run.Reload([](QueueSpec&, QueueSpec&) {});
    run.Add({.kind = EventKind::kConfigApplied});
    run.Preempt({}, {victim}, PreemptionKind::kQuota);
    EXPECT_THAT(RulesIn(run.SoFar()), ElementsAre(lag == 1s ? "needless-victim" : "needless-victim (environment)"));
  }
}

TEST(Laws, PutOriginatorsLast) {
  EXPECT_THAT(Case{.first_is_originator = true}.Rules(), ElementsAre("protected-victim-first"));
  EXPECT_THAT((Case{.asker = PodIn("a", "high", 4), .victims = 4, .first_is_originator = true}.Rules()), IsEmpty());
}

// A pod that opted out is evicted for an ask of 2 CPUs, and `other` runs beside it.
std::set<std::string> EvictOptedOutBeside(const PodSpec& other, bool other_is_originator = false) {
  TestRun run;
  PodSpec spec = PodIn("b", "notebook", 2);
  spec.preemptible = false;
  const PodId victim = run.Running(spec);
  const PodId neighbour = run.Running(other);
  if (other_is_originator) run.Add({.kind = EventKind::kOriginatorChosen, .pod = neighbour});
  if (other.request[kVcore] < spec.request[kVcore]) run.Running(PodIn("a", "own", 1));
  run.Preempt(run.Waiting(PodIn("a", "high", 2)), {victim});
  return RulesIn(run.SoFar());
}

TEST(Laws, TakeAPodThatOptedOutOnlyAsTheLastResort) {
  PodSpec other = PodIn("b", "low", 2);
  EXPECT_THAT(EvictOptedOutBeside(other), ElementsAre("protected-victim-first"));
  EXPECT_THAT(EvictOptedOutBeside(other, true), ElementsAre("protected-victim-first"));
  EXPECT_THAT(EvictOptedOutBeside(PodIn("b", "outranks", 2, 1)), IsEmpty());
  EXPECT_THAT(EvictOptedOutBeside(PodIn("b", "too-small", 1)), IsEmpty());
  other.preemptible = false;
  EXPECT_THAT(EvictOptedOutBeside(other), IsEmpty());
}

TEST(Laws, PutOriginatorsLastForARequiredNode) {
  EXPECT_THAT(Case{.kind = PreemptionKind::kRequiredNode}.Rules(), IsEmpty());
  EXPECT_THAT((Case{.kind = PreemptionKind::kRequiredNode, .first_is_originator = true}.Rules()),
              ElementsAre("protected-victim-first"));
}

TEST(Laws, LetQuotaPreemptionTakeOnlyTheExcessAndOriginatorsLast) {
  for (const int victims : {1, 2}) {
    TestRun run;
    const std::vector<PodId> pods = {run.Running(PodIn("b", "job", 1)), run.Running(PodIn("b", "job", 1)),
                                     run.Running(PodIn("b", "job", 1))};
    run.Add({.kind = EventKind::kOriginatorChosen, .pod = pods[0]});
    run.Reload([](QueueSpec&, QueueSpec& b) {
      b.quota.max = Cpu(2);
      b.quota.properties["quota.preemption.delay"] = "1s";
    });
    run.Add({.kind = EventKind::kConfigApplied});
    run.Preempt({}, victims == 1 ? std::vector{pods[0]} : std::vector{pods[1], pods[2]}, PreemptionKind::kQuota);
    EXPECT_THAT(RulesIn(run.SoFar()), ElementsAre(victims == 1 ? "protected-victim-first" : "needless-victim"));
  }
}

Judgement WaitBehind(const PodSpec& low, int low_guarantee = 0) {
  TestRun run([&](QueueSpec&, QueueSpec& b) { b.quota.guaranteed = Cpu(low_guarantee); });
  run.Running(low);
  run.Running(low);
  run.Waiting(PodIn("a", "high", 1));
  return run.AtRest();
}

TEST(Starvation, NeedsAWitnessAndPrintsIt) {
  const Judgement starved = WaitBehind(PodIn("b", "low", 2));
  ASSERT_THAT(RulesIn(starved), ElementsAre("ask-starved"));
  EXPECT_THAT(starved.violations[0].details, ElementsAre(HasSubstr("evicting low-0 from node-0")));
  EXPECT_THAT(RulesIn(WaitBehind(PodIn("b", "low", 2, 1))), IsEmpty());
  EXPECT_THAT(RulesIn(WaitBehind(PodIn("b", "low", 2), 3)), IsEmpty());
}

// A DaemonSet pod of priority 5 waits for a node that `resident` fills.
std::set<std::string> DaemonBehind(const PodSpec& resident, int max = 0) {
  TestRun run([&](QueueSpec&, QueueSpec& b) { b.quota.max = Cpu(max); });
  run.Running(resident);
  PodSpec daemon = PodIn("b", "logger", 1, 5);
  daemon.daemon = true;
  daemon.node = "node-0";
  run.Waiting(daemon);
  return RulesIn(run.AtRest());
}

TEST(Starvation, OfADaemonSetPodNeedsALawfulVictimAndRoomInItsQueue) {
  PodSpec resident = PodIn("a", "job", 4, 5);
  EXPECT_THAT(DaemonBehind(resident), ElementsAre("daemon-starved"));
  EXPECT_THAT(DaemonBehind(PodIn("a", "job", 4, 6)), IsEmpty());
  EXPECT_THAT(DaemonBehind(PodIn("b", "job", 4), 4), IsEmpty());
  resident.daemon = true;
  EXPECT_THAT(DaemonBehind(resident), IsEmpty());
}

}  // namespace
}  // namespace ykchaos
