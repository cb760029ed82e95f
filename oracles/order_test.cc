// The rules of order, each on a run that breaks it and on sound runs that are nearly the same.
#include <functional>
#include <set>
#include <string>

#include <gtest/gtest.h>

#include "oracles/test_run.h"

namespace ykchaos {
namespace {

using RuleNames = std::set<std::string>;
const RuleNames kNoRule;

PodSpec OfApp(const std::string& app, PodSpec spec) {
  spec.app = app;
  return spec;
}

TestRun WithProperties(const Properties& of_a, const Properties& of_b = {}) {
  return TestRun([&](QueueSpec& a, QueueSpec& b) {
    a.quota.properties = of_a;
    b.quota.properties = of_b;
  });
}

void EditFirstConfig(TestRun& run, const std::function<void(PartitionConfig&)>& edit) {
  QueueConfig config = *run.history.configs[0];
  edit(config.partitions[0]);
  run.history.configs[0] = std::make_shared<const QueueConfig>(config);
}

// `older` comes and waits. Then `newer` comes and is placed.
RuleNames WhenNewerGoesFirst(TestRun run, const PodSpec& older, const PodSpec& newer) {
  run.Waiting(older);
  run.Running(newer);
  return RulesIn(run.SoFar());
}

TEST(PriorityPassedOver, AmongTheAsksOfAnApplication) {
  const auto with = [](int older_priority) {
    return WhenNewerGoesFirst(TestRun(), OfApp("job", PodIn("a", "older", 1, older_priority)),
                              OfApp("job", PodIn("a", "newer", 1, 5)));
  };
  EXPECT_EQ(with(6), RuleNames{"priority-passed-over"});
  EXPECT_EQ(with(5), kNoRule);
}

TEST(PriorityPassedOver, AmongApplicationsUnlessTheLeafIgnoresPriority) {
  const auto with = [](const char* sorting) {
    TestRun run = WithProperties({{"application.sort.priority", sorting}});
    const PodId low = run.Waiting(PodIn("a", "low", 1));
    run.Waiting(PodIn("a", "high", 1, 10));
    run.Place(low);
    return RulesIn(run.SoFar());
  };
  EXPECT_EQ(with("enabled"), RuleNames{"priority-passed-over"});
  EXPECT_EQ(with("disabled"), kNoRule);
}

TEST(PriorityPassedOver, AmongQueuesByOffsetsAndFences) {
  const auto with = [](const Properties& of_a) {
    return WhenNewerGoesFirst(WithProperties(of_a), PodIn("a", "older", 1, 10), PodIn("b", "newer", 1, 20));
  };
  EXPECT_EQ(with({{"priority.offset", "11"}}), RuleNames{"priority-passed-over"});
  EXPECT_EQ(with({{"priority.offset", "10"}}), kNoRule);
  EXPECT_EQ(with({{"priority.offset", "11"}, {"priority.policy", "fence"}}), kNoRule);
  EXPECT_EQ(with({{"priority.offset", "21"}, {"priority.policy", "fence"}}), RuleNames{"priority-passed-over"});
}

TEST(PriorityPassedOver, AnApplicationHasThePriorityOfItsHighestAskEvenIfThatDoesNotFit) {
  TestRun run;
  run.Waiting(OfApp("job", PodIn("b", "huge", 9, 30)));
  EXPECT_EQ(WhenNewerGoesFirst(run, PodIn("a", "older", 1, 20), OfApp("job", PodIn("b", "newer", 1, 10))), kNoRule);
}

TEST(PriorityPassedOver, NotIfTheHigherAskCouldNotHaveRun) {
  const PodSpec high = PodIn("a", "high", 2, 10);
  const PodSpec low = PodIn("b", "low", 1);
  const auto with = [&](const std::function<void(QueueSpec&)>& edit) {
    return WhenNewerGoesFirst(TestRun([&](QueueSpec& a, QueueSpec&) { edit(a); }), high, low);
  };
  EXPECT_EQ(with([](QueueSpec&) {}), RuleNames{"priority-passed-over"});
  EXPECT_EQ(with([](QueueSpec& a) { a.quota.max = Cpu(1); }), kNoRule);
  EXPECT_EQ(with([](QueueSpec& a) { a.limits = {{.users = {"*"}, .max = Cpu(1)}}; }), kNoRule);
  EXPECT_EQ(with([](QueueSpec& a) { a.quota.max_applications = 1; }), kNoRule);
  EXPECT_EQ(with([](QueueSpec& a) { a.quota.properties["application.unschedasks.backoff"] = "1"; }), kNoRule);
  EXPECT_EQ(WhenNewerGoesFirst(TestRun(), PodIn("a", "high", 5, 10), low), kNoRule);
  PodSpec picky = high;
  picky.selector = {{"pool", "other"}};
  EXPECT_EQ(WhenNewerGoesFirst(TestRun(), picky, low), kNoRule);
}

TEST(PriorityPassedOver, NotIfABackoffMayOutlastTheReloadThatRemovedIt) {
  TestRun run = WithProperties({{"application.unschedasks.backoff", "1"}});
  run.Waiting(PodIn("a", "high", 1, 10));
  run.Reload([](QueueSpec&, QueueSpec&) {});
  run.Add({.kind = EventKind::kConfigApplied});
  run.Running(PodIn("b", "low", 1));
  EXPECT_EQ(RulesIn(run.SoFar()), kNoRule);
  EXPECT_EQ(WhenNewerGoesFirst(run, PodIn("a", "later", 1, 10), PodIn("b", "low", 1)),
            RuleNames{"priority-passed-over"});
}

TEST(PriorityPassedOver, NotByAnAskThatHasReservedTheNode) {
  TestRun run;
  const PodId low = run.Waiting(PodIn("b", "low", 1));
  run.Add({.kind = EventKind::kReserved, .pod = low, .node = TestRun::kNode});
  run.Waiting(PodIn("a", "high", 1, 10));
  run.Place(low);
  EXPECT_EQ(RulesIn(run.SoFar()), kNoRule);
}

TEST(PriorityPassedOver, NotByADaemonSetPodOnACordonedNode) {
  const auto on = [](NodeId node) {
    TestRun run;
    PodSpec daemon = PodIn("b", "daemon", 1);
    daemon.daemon = true;
    daemon.node = run.history.roster.Name(node);
    run.Waiting(PodIn("a", "high", 1, 10));
    run.Add({.kind = EventKind::kBooked, .pod = run.Waiting(daemon), .node = node});
    return RulesIn(run.SoFar());
  };
  EXPECT_EQ(on(TestRun::kNode), RuleNames{"priority-passed-over"});
  EXPECT_EQ(on(TestRun::kCordonedNode), kNoRule);
}

// Two pods fill the node. Some of them end together, and the lower of two waiting asks is placed at once.
RuleNames WhenRoomComes(std::size_t ending, Duration lag) {
  TestRun run;
  run.history.unseen_lag = lag;
  std::vector<PodId> fill = {run.Running(PodIn("b", "fill", 2)), run.Running(PodIn("b", "fill", 2))};
  run.Waiting(PodIn("a", "high", 2, 10));
  const PodId low = run.Waiting(PodIn("a", "low", 2));
  fill.resize(ending);
  for (const PodId pod : fill) run.Add({.kind = EventKind::kPodSucceeded, .pod = pod});
  for (const PodId pod : fill) run.Add({.kind = EventKind::kUnbooked, .pod = pod, .node = TestRun::kNode}, true);
  run.Add({.kind = EventKind::kBooked, .pod = low, .node = TestRun::kNode}, true);
  return RulesIn(run.SoFar());
}

TEST(PriorityPassedOver, NotIfTheRoomMayHaveComeInTheMiddleOfTheCycle) {
  EXPECT_EQ(WhenRoomComes(1, 500us), RuleNames{"priority-passed-over"});
  EXPECT_EQ(WhenRoomComes(2, 500us), kNoRule);
  EXPECT_EQ(WhenRoomComes(1, kLiveUnseenLag), kNoRule);
}

TEST(PriorityPassedOver, NotByTheFirstPlacementOnANewNode) {
  const auto after = [](EventKind closing, EventKind opening, int placements) {
    TestRun run;
    run.Add({.kind = closing, .node = TestRun::kNode});
    run.Waiting(PodIn("a", "high", 1, 10));
    const std::vector<PodId> low = {run.Waiting(PodIn("a", "low", 1)), run.Waiting(PodIn("a", "other", 1))};
    run.Add({.kind = opening, .node = TestRun::kNode});
    for (int index = 0; index < placements; ++index) run.Place(low[index]);
    return RulesIn(run.SoFar());
  };
  EXPECT_EQ(after(EventKind::kNodeRemoved, EventKind::kNodeAdded, 1), kNoRule);
  EXPECT_EQ(after(EventKind::kNodeRemoved, EventKind::kNodeAdded, 2), RuleNames{"priority-passed-over"});
  EXPECT_EQ(after(EventKind::kNodeCordoned, EventKind::kNodeUncordoned, 1), RuleNames{"priority-passed-over"});
}

TEST(OlderApplicationPassedOver, InAFifoLeafOnly) {
  const PodSpec older = PodIn("a", "older", 1);
  EXPECT_EQ(WhenNewerGoesFirst(TestRun(), older, PodIn("a", "newer", 1)), RuleNames{"older-application-passed-over"});
  EXPECT_EQ(WhenNewerGoesFirst(TestRun(), older, PodIn("a", "newer", 1, 1)), kNoRule);
  EXPECT_EQ(
      WhenNewerGoesFirst(WithProperties({{"application.sort.priority", "disabled"}}), older, PodIn("a", "newer", 1, 1)),
      RuleNames{"older-application-passed-over"});
  EXPECT_EQ(WhenNewerGoesFirst(WithProperties({{"application.sort.policy", "fair"}}), older, PodIn("a", "newer", 1)),
            kNoRule);
}

TEST(OlderApplicationPassedOver, NotWithinOneSecond) {
  TestRun run;
  const PodId older = run.Waiting(PodIn("a", "older", 1));
  run.Running(PodIn("a", "newer", 1));
  for (Event& event : run.history.events) {
    if (event.kind == EventKind::kPodCreated) event.at = event.pod == older ? 0ms : 900ms;
  }
  EXPECT_EQ(RulesIn(run.SoFar()), kNoRule);
}

TEST(FairSharePassedOver, AmongApplications) {
  const auto with = [](bool older_runs_too) {
    TestRun run = WithProperties({{"application.sort.policy", "fair"}});
    if (older_runs_too) run.Running(PodIn("a", "older", 1));
    run.Running(PodIn("a", "newer", 1));
    return WhenNewerGoesFirst(run, PodIn("a", "older", 1), PodIn("a", "newer", 1));
  };
  EXPECT_EQ(with(false), RuleNames{"fair-share-passed-over"});
  EXPECT_EQ(with(true), kNoRule);
}

TEST(FairSharePassedOver, AmongQueuesByTheirGuarantees) {
  const auto with = [](int guarantee_of_b) {
    TestRun run([&](QueueSpec&, QueueSpec& b) { b.quota.guaranteed = Cpu(guarantee_of_b); });
    run.Running(PodIn("a", "older", 1));
    run.Running(PodIn("b", "newer", 1));
    return WhenNewerGoesFirst(run, PodIn("a", "older", 1), PodIn("b", "newer", 1));
  };
  EXPECT_EQ(with(3), RuleNames{"fair-share-passed-over"});
  EXPECT_EQ(with(4), kNoRule);
}

// Both nodes are open. The first has one pod of 2 CPUs, and the second two pods of no CPU. A fourth goes to `chosen`.
RuleNames WhenItGoesTo(NodeId chosen, const std::string& policy, const std::map<std::string, double>& weights = {},
                       int cpus = 1) {
  TestRun run;
  std::erase_if(run.history.events, [](const Event& event) { return event.kind == EventKind::kNodeCordoned; });
  EditFirstConfig(run, [&](PartitionConfig& partition) {
    partition.node_sort_type = policy;
    partition.node_sort_weights = weights;
  });
  run.Place(run.Waiting(PodIn("a", "large", 2)), true);
  for (int i = 0; i < 2; ++i)
    run.Add({.kind = EventKind::kBooked, .detail = 1, .pod = run.Waiting(PodIn("a", "idle", 0)), .node = NodeId(1)});
  run.Add({.kind = EventKind::kBooked, .pod = run.Waiting(PodIn("a", "next", cpus)), .node = chosen});
  return RulesIn(run.SoFar());
}

TEST(BetterNodePassedOver, FollowsThePolicyAndItsWeights) {
  const RuleNames broken = {"better-node-passed-over"};
  EXPECT_EQ(WhenItGoesTo(NodeId(0), "fair"), broken);
  EXPECT_EQ(WhenItGoesTo(NodeId(1), "fair"), kNoRule);
  EXPECT_EQ(WhenItGoesTo(NodeId(1), "binpacking"), broken);
  EXPECT_EQ(WhenItGoesTo(NodeId(0), "binpacking"), kNoRule);
  EXPECT_EQ(WhenItGoesTo(NodeId(1), "fair", {{"pods", 1}}), broken);
  EXPECT_EQ(WhenItGoesTo(NodeId(0), "fair", {{"pods", 1}}), kNoRule);
  EXPECT_EQ(WhenItGoesTo(NodeId(1), "binpacking", {}, 3), kNoRule);
}

TEST(BetterNodePassedOver, NotIfThatNodeIsCordoned) {
  TestRun run;
  run.Running(PodIn("a", "job", 1));
  run.Running(PodIn("a", "job", 1));
  EXPECT_EQ(RulesIn(run.SoFar()), kNoRule);
}

// `resident` runs. A pod of 4 CPUs has reserved the node, and another waits.
RuleNames WhenReservedBeside(const PodSpec& resident, int waiting_cpus = 1, Duration wait = 0s,
                             const Resources& max = {}) {
  TestRun run([&](QueueSpec& a, QueueSpec& b) {
    a.quota = {};
    b.quota.max = max;
  });
  run.Running(resident);
  const PodId big = run.Waiting(PodIn("b", "big", 4));
  run.Add({.kind = EventKind::kReserved, .pod = big, .node = TestRun::kNode});
  run.history.events.back().at -= wait;
  run.Waiting(PodIn("a", "small", waiting_cpus));
  return RulesIn(run.AtRest([&](SchedulerBooks& books) { books.core_nodes[TestRun::kNode].reservations = {big}; }));
}

TEST(ReservationBlocksNode, IfWhatIsInTheWayNeverLeaves) {
  PodSpec daemon = PodIn("a", "daemon", 1);
  daemon.daemon = true;
  daemon.node = "node-0";
  EXPECT_EQ(WhenReservedBeside(daemon), RuleNames{"reservation-blocks-node"});
  EXPECT_EQ(WhenReservedBeside(daemon, 4), kNoRule);
  EXPECT_EQ(WhenReservedBeside(PodIn("a", "job", 1)), kNoRule);
}

TEST(ReservationBlocksNode, IfAnAskAboveItsMaxKeepsItForOverTwoHours) {
  EXPECT_EQ(WhenReservedBeside(PodIn("a", "job", 1), 1, 3h, Cpu(3)), RuleNames{"reservation-blocks-node"});
  EXPECT_EQ(WhenReservedBeside(PodIn("a", "job", 1), 1, 1h, Cpu(3)), kNoRule);
  EXPECT_EQ(WhenReservedBeside(PodIn("a", "job", 1), 1, 3h, Cpu(4)), kNoRule);
}

}  // namespace
}  // namespace ykchaos
