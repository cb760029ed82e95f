#include <gmock/gmock.h>

#include "core/scheduler/test_bench.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// The queue root.a with a max in CPUs. An empty `delay` leaves the property out.
PartitionConfig QuotaOf(int max, const std::string& delay = "10s", std::vector<QueueSpec> children = {}) {
  QueueSpec queue = Leaf("a", 0, max);
  if (!delay.empty()) queue.quota.properties["quota.preemption.delay"] = delay;
  queue.children = std::move(children);
  PartitionConfig config = Tree({queue});
  config.quota_preemption_enabled = true;
  return config;
}

class QuotaBench : public TestBench {
 public:
  explicit QuotaBench(PartitionConfig config = QuotaOf(8), FixSet fixes = {}) : TestBench(std::move(config), fixes) {
    AddNode(NodeId(0), 16);
  }

  AskId Running(int cpus, AskRequest request = {}, const std::string& queue = "root.a") {
    request.node = NodeId(0);
    return SubmitAsk(queue, Cpus(cpus), request);
  }
  // Goes second by second, so that each scan runs at its own time.
  void Wait(int seconds) {
    for (int i = 0; i < seconds; ++i) Settle(1s);
  }
  void ReloadAndWait(PartitionConfig config) {
    Reload(std::move(config));
    Wait(11);
  }
};

TEST(QuotaPreemption, TakesTheLowestPriorityOnceTheDelayHasPassed) {
  QuotaBench bench;
  bench.Running(1, {.priority = 2});
  const AskId lowest = bench.Running(1, {.priority = 1});
  bench.Running(1, {.priority = 3});
  bench.Reload(QuotaOf(2));
  bench.Wait(9);
  EXPECT_THAT(bench.victims, IsEmpty());
  bench.Wait(2);
  EXPECT_THAT(bench.victims, ElementsAre(lowest));
}

TEST(QuotaPreemption, NeedsBothThePartitionsFlagAndADelay) {
  PartitionConfig disabled = QuotaOf(1);
  disabled.quota_preemption_enabled = false;
  for (const PartitionConfig& lowered : {disabled, QuotaOf(1, "")}) {
    QuotaBench bench(QuotaOf(8, ""));
    bench.Running(1);
    bench.Running(1);
    bench.ReloadAndWait(lowered);
    EXPECT_THAT(bench.victims, IsEmpty());
  }
}

TEST(QuotaPreemption, MovesItsDeadlineWithTheDelay) {
  QuotaBench bench;
  bench.Running(1);
  bench.Running(1);
  bench.Reload(QuotaOf(1));
  bench.Wait(5);
  bench.Reload(QuotaOf(1, "20s"));
  bench.Wait(14);
  EXPECT_THAT(bench.victims, IsEmpty());
  bench.Wait(2);
  EXPECT_EQ(bench.victims.size(), 1U);
}

TEST(QuotaPreemption, TakesNobodyIfUsageFallsInTime) {
  QuotaBench bench;
  bench.Running(1);
  const AskId ending = bench.Running(1);
  bench.Reload(QuotaOf(1));
  bench.core.Release(ending, ReleaseType::kStoppedByRm);
  bench.Wait(11);
  EXPECT_THAT(bench.victims, IsEmpty());
}

TEST(QuotaPreemption, StartsWhenARecoveredPodPassesTheMax) {
  QuotaBench bench(QuotaOf(1));
  const AskId lowest = bench.Running(1);
  bench.Running(1, {.priority = 1});
  bench.Wait(11);
  EXPECT_THAT(bench.victims, ElementsAre(lowest));
}

TEST(QuotaPreemption, SparesDaemonsAndPodsLargerThanTheExcess) {
  QuotaBench bench;
  bench.Running(2);
  bench.Running(1, {.required_node = NodeId(0)});
  bench.ReloadAndWait(QuotaOf(2));
  EXPECT_THAT(bench.victims, IsEmpty());
}

TEST(QuotaPreemption, SplitsAParentsExcessByUsage) {
  const std::vector<QueueSpec> children = {Leaf("x"), Leaf("y")};
  QuotaBench bench(QuotaOf(8, "10s", children));
  for (int i = 0; i < 6; ++i) bench.Running(1, {.priority = i}, i < 4 ? "root.a.x" : "root.a.y");
  bench.ReloadAndWait(QuotaOf(3, "10s", children));
  EXPECT_THAT(bench.victims, ElementsAre(AskId(0), AskId(1), AskId(4)));
}

TEST(QuotaPreemption, TakesTheOriginatorFirstUnlessFixed) {
  for (const bool fixed : {false, true}) {
    QuotaBench bench(QuotaOf(8), FixIf(fixed, Fix::kQuotaVictimOrder));
    const AskId originator = bench.Running(1, {.originator = true});
    const AskId plain = bench.Running(1);
    bench.ReloadAndWait(QuotaOf(1));
    EXPECT_THAT(bench.victims, ElementsAre(fixed ? plain : originator));
  }
}

TEST(QuotaPreemption, TakesAPodOfZeroCpusUnlessFixed) {
  for (const bool fixed : {false, true}) {
    QuotaBench bench(QuotaOf(8), FixIf(fixed, Fix::kQuotaSkipsUselessVictims));
    const AskId idle = bench.SubmitAsk("root.a", {{kVcore, 0}}, {.node = NodeId(0)});
    bench.Running(1);
    bench.Running(1);
    bench.ReloadAndWait(QuotaOf(1));
    EXPECT_EQ(bench.victims.contains(idle), !fixed);
    EXPECT_EQ(bench.core.state().root().preempting[kVcore], 1000);
  }
}

TEST(QuotaPreemption, RoundsEachChildsShareDownUnlessFixed) {
  const std::vector<QueueSpec> children = {Leaf("x"), Leaf("y")};
  for (const bool fixed : {false, true}) {
    QuotaBench bench(QuotaOf(8, "10s", children), FixIf(fixed, Fix::kQuotaReachesMax));
    bench.Running(1, {}, "root.a.x");
    bench.Running(1, {}, "root.a.y");
    bench.ReloadAndWait(QuotaOf(1, "10s", children));
    EXPECT_EQ(bench.victims.size(), fixed ? 1U : 0U);
  }
}

TEST(QuotaPreemption, OnceFixedSparesASmallPodIfALargeOneMustGoAnyway) {
  QuotaBench bench(QuotaOf(8), {Fix::kQuotaReachesMax});
  bench.Running(1);
  const AskId large = bench.Running(3);
  bench.ReloadAndWait(QuotaOf(2));
  EXPECT_THAT(bench.victims, ElementsAre(large));
}

TEST(QuotaPreemption, PanicsIfAParentsExcessIsAlreadyMarkedUnlessFixed) {
  for (const bool fixed : {false, true}) {
    QuotaBench bench(QuotaOf(8, "10s", {Leaf("x")}), FixIf(fixed, Fix::kSurviveEmptyQuotaTarget));
    bench.Running(1, {}, "root.a.x");
    bench.Running(1, {}, "root.a.x");
    bench.ReloadAndWait(QuotaOf(1, "10s", {Leaf("x")}));
    // A recovered pod sets a new deadline while the victim is still stopping.
    bench.Running(0, {}, "root.a.x");
    if (fixed) {
      bench.Wait(11);
    } else {
      EXPECT_THROW(bench.Wait(11), Panic);
    }
    EXPECT_EQ(bench.victims.size(), 1U);
  }
}

}  // namespace
}  // namespace ykchaos
