#include <gmock/gmock.h>

#include "core/scheduler/test_bench.h"

namespace ykchaos {
namespace {

// One node of 4 CPUs, filled from `b`, oldest first. Returns the victims' places in that order.
std::vector<int> VictimsOf(PartitionConfig config, const std::vector<int>& fill, int ask, FixSet fixes = {},
                           std::int32_t fill_priority = 0) {
  TestBench bench(std::move(config), fixes);
  bench.AddNode(NodeId(0), 4);
  for (const int cpus : fill) bench.Submit("root.b", cpus, fill_priority, NodeId(0));
  bench.Submit("root.a", ask);
  bench.Settle();
  std::vector<int> victims;
  victims.reserve(bench.victims.size());
  for (const AskId victim : bench.victims) victims.push_back(static_cast<int>(victim.value));
  return victims;
}

PartitionConfig Guaranteeing(int cpus) { return Tree({Leaf("a", cpus), Leaf("b")}); }

TEST(QueuePreemption, GivesTheOutcomesOfTheRelease) {
  EXPECT_EQ(VictimsOf(Guaranteeing(0), {1, 1, 1, 1}, 1), std::vector<int>());
  EXPECT_EQ(VictimsOf(Guaranteeing(2), {1, 1, 1, 1}, 1), std::vector({3}));
  EXPECT_EQ(VictimsOf(Guaranteeing(2), {1, 1, 1, 1}, 2), std::vector({2, 3}));
  EXPECT_EQ(VictimsOf(Guaranteeing(3), {1, 1, 1, 1}, 3), std::vector({2, 3}));
  EXPECT_EQ(VictimsOf(Guaranteeing(4), {2}, 4), std::vector<int>());
  EXPECT_EQ(VictimsOf(Guaranteeing(1), {2, 2}, 1), std::vector<int>());
}

TEST(QueuePreemption, TakesExactlyWhatIsNeededOnceFixed) {
  const FixSet fixed = FixesOf(Profile::kFixed);
  EXPECT_EQ(VictimsOf(Guaranteeing(0), {1, 1, 1, 1}, 1, fixed), std::vector<int>());
  EXPECT_EQ(VictimsOf(Guaranteeing(3), {1, 1, 1, 1}, 3, fixed), std::vector({1, 2, 3}));
  EXPECT_EQ(VictimsOf(Guaranteeing(4), {2}, 4, fixed), std::vector({0}));
  EXPECT_EQ(VictimsOf(Guaranteeing(1), {2, 2}, 1, fixed), std::vector({1}));
}

TEST(QueuePreemption, RespectsFencesPoliciesAndRank) {
  const auto victims = [](const Properties& asker, const Properties& other, std::int32_t priority) {
    return VictimsOf(Tree({Leaf("a", 4, 0, asker), Leaf("b", 0, 0, other)}), {2, 2}, 2, {}, priority).size();
  };
  EXPECT_EQ(victims({}, {}, 0), 1U);
  EXPECT_EQ(victims({}, {}, 1), 0U);
  EXPECT_EQ(victims({{"priority.offset", "1"}}, {}, 1), 1U);
  EXPECT_EQ(victims({}, {{"priority.offset", "1"}}, 0), 0U);
  EXPECT_EQ(victims({}, {{"priority.policy", "fence"}}, 1000), 1U);
  EXPECT_EQ(victims({{"preemption.policy", "fence"}}, {}, 0), 0U);
  EXPECT_EQ(victims({}, {{"preemption.policy", "fence"}}, 0), 1U);
  EXPECT_EQ(victims({}, {{"preemption.policy", "disabled"}}, 0), 0U);
  EXPECT_EQ(victims({{"preemption.delay", "1m"}}, {}, 0), 0U);
}

TEST(QueuePreemption, ComesInRoundsOfOneAskANode) {
  TestBench bench(Guaranteeing(2));
  bench.AddNode(NodeId(0), 2);
  bench.Submit("root.b", 1, 0, NodeId(0));
  const AskId newest = bench.Submit("root.b", 1, 0, NodeId(0));
  bench.Submit("root.a", 1);
  bench.Submit("root.a", 1);
  bench.Settle();
  EXPECT_EQ(bench.core.state().root().preempting[kVcore], 1000);

  bench.core.Release(newest, ReleaseType::kPreempted);
  bench.Settle(14s);
  EXPECT_EQ(bench.victims.size(), 1U);
  bench.Settle(1s);
  EXPECT_EQ(bench.victims.size(), 2U);
}

}  // namespace
}  // namespace ykchaos
