#include <gmock/gmock.h>

#include "core/scheduler/test_bench.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::Pair;

TEST(Placement, FairTakesTheLeastUsedNodeAndBinPackingTheMost) {
  for (const auto& [policy, second] : {std::pair("fair", 1), {"binpacking", 0}}) {
    PartitionConfig config = Tree({Leaf("a")});
    config.node_sort_type = policy;
    TestBench bench(config);
    bench.AddNode(NodeId(0), 4);
    bench.AddNode(NodeId(1), 4);
    const AskId one = bench.Submit("root.a", 1);
    const AskId two = bench.Submit("root.a", 1);
    bench.Settle();
    EXPECT_THAT(bench.placed, ElementsAre(Pair(one, NodeId(0)), Pair(two, NodeId(second)))) << policy;
  }
}

TEST(Placement, GoesByPriorityWithOffsetsAndThenByAge) {
  TestBench bench(Tree({Leaf("a"), Leaf("b", 0, 0, {{"priority.offset", "10"}})}));
  const AskId old = bench.Submit("root.a", 1);
  const AskId young = bench.Submit("root.a", 1);
  const AskId urgent = bench.Submit("root.a", 1, 20);
  const AskId lifted = bench.Submit("root.b", 1);
  bench.AddNode(NodeId(0), 4);
  bench.Settle();
  const NodeId node(0);
  EXPECT_THAT(bench.placed, ElementsAre(Pair(urgent, node), Pair(lifted, node), Pair(old, node), Pair(young, node)));
}

TEST(Placement, SiblingsShareInProportionToTheirGuarantees) {
  TestBench bench(Tree({Leaf("a", 6), Leaf("b", 2)}));
  for (int i = 0; i < 8; ++i) {
    bench.Submit("root.a", 1);
    bench.Submit("root.b", 1);
  }
  bench.AddNode(NodeId(0), 8);
  bench.Settle();
  EXPECT_EQ(bench.core.state().root().children[0]->allocated[kVcore], 6000);
  EXPECT_EQ(bench.core.state().root().children[1]->allocated[kVcore], 2000);
}

TEST(Reservation, KeepsSmallerAsksOffTheNodeUntilItsAskIsPlaced) {
  TestBench bench(Tree({Leaf("a")}));
  bench.AddNode(NodeId(0), 4);
  bench.AddNode(NodeId(1), 1);
  const AskId blocker = bench.Submit("root.a", 2, 0, NodeId(0));
  const AskId large = bench.Submit("root.a", 3);
  bench.Settle();
  EXPECT_EQ(bench[large].reserved_node, NodeId(0));

  const AskId small = bench.Submit("root.a", 2, 100);
  bench.Settle();
  EXPECT_EQ(bench[small].state, AskState::kPending);
  bench.core.Release(blocker, ReleaseType::kStoppedByRm);
  bench.Settle();
  EXPECT_EQ(bench[large].state, AskState::kBooked);
}

TEST(Unschedulable, IsSignalledOnlyForWhatTheQueuesMaxWouldLetRun) {
  TestBench bench(Tree({Leaf("a", 0, 2)}));
  bench.AddNode(NodeId(0), 1);
  bench.Submit("root.a", 1);
  const AskId within_max = bench.Submit("root.a", 1);
  bench.Submit("root.a", 1);
  bench.Settle();
  bench.Settle();
  EXPECT_THAT(bench.unschedulable, ElementsAre(within_max));
}

TEST(PlacementRules, AreTriedInOrderAndCreateQueuesFromTheTemplate) {
  QueueSpec users = {"users", true};
  users.child_template.max = Cpus(1);
  PartitionConfig config = Tree({Leaf("a"), users});
  config.placement_rules = {{"provided"}, {.name = "user", .create = true, .parent = {{"fixed", "users"}}}};
  TestBench bench(config);
  bench.AddNode(NodeId(0), 4);
  bench.Submit("a", 1);
  const AskId over_template = bench.Submit("root.missing", 2);
  bench.Settle();
  EXPECT_THAT(bench.queues_given, ElementsAre("root.a", "root.users.nobody"));
  EXPECT_EQ(bench[over_template].state, AskState::kPending);
}

TEST(PlacementRules, RejectAnApplicationWithNoAccess) {
  PartitionConfig config = Tree({Leaf("a")});
  config.root.submit_acl = "ann";
  TestBench bench(config);
  const AskId ask = bench.Submit("root.a", 1);
  EXPECT_THAT(bench.rejected, ElementsAre(ask));
}

}  // namespace
}  // namespace ykchaos
