#include <gmock/gmock.h>

#include "core/scheduler/test_bench.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr NodeId kDaemonsNode(0);

// The daemon's node has 4 CPUs and 4 bytes of memory. A second, cordoned node gives root the headroom that it needs.
class DaemonBench : public TestBench {
 public:
  explicit DaemonBench(FixSet fixes = {}, PartitionConfig config = Tree({Leaf("a"), Leaf("b")}))
      : TestBench(std::move(config), fixes) {
    AddNode(kDaemonsNode, 4, {{kMemory, 4}});
    core.AddNode(NodeId(1), Cpus(16) + Resources{{kMemory, 16}});
  }

  AskId Running(const Resources& size, AskRequest request = {}) {
    request.node = kDaemonsNode;
    return SubmitAsk("root.b", size, request);
  }
  AskId Daemon(const Resources& size, std::int32_t priority = 0) {
    const AskId id = SubmitAsk("root.a", size, {.priority = priority, .required_node = kDaemonsNode});
    Settle(0s);
    return id;
  }
};

TEST(RequiredNodePreemption, IgnoresDelaysGuaranteesAndPolicies) {
  PartitionConfig config = Tree({Leaf("a", 0, 0, {{"preemption.policy", "fence"}, {"preemption.delay", "1h"}}),
                                 Leaf("b", 4, 0, {{"preemption.policy", "disabled"}})});
  config.preemption_enabled = false;
  DaemonBench bench({}, config);
  const AskId victim = bench.Running(Cpus(4));
  const AskId daemon = bench.Daemon(Cpus(1));
  EXPECT_THAT(bench.victims, ElementsAre(victim));

  bench.core.Release(victim, ReleaseType::kPreempted);
  bench.Settle(0s);
  EXPECT_THAT(bench.placed.back(), testing::Pair(daemon, kDaemonsNode));
}

TEST(RequiredNodePreemption, NeedsHeadroomInItsQueue) {
  DaemonBench bench({}, Tree({Leaf("a", 0, 1), Leaf("b")}));
  bench.Running(Cpus(4));
  bench.Daemon(Cpus(2));
  EXPECT_THAT(bench.victims, IsEmpty());
}

TEST(RequiredNodePreemption, TakesNobodyIfDaemonsAndHigherPrioritiesLeaveTooLittle) {
  DaemonBench bench;
  bench.Running(Cpus(1), {.priority = 1});
  bench.Running(Cpus(1), {.required_node = kDaemonsNode});
  bench.Running(Cpus(2));
  bench.Daemon(Cpus(3));
  EXPECT_THAT(bench.victims, IsEmpty());
}

TEST(RequiredNodePreemption, OrdersVictimsByProtectionThenPriorityThenAge) {
  DaemonBench bench;
  const Resources half = {{kVcore, 500}};
  const AskId lowest = bench.Running(half);
  const AskId older = bench.Running(half, {.priority = 1});
  const AskId newer = bench.Running(half, {.priority = 1});
  const AskId opted_out = bench.Running(half, {.preemptible = false});
  const AskId originator = bench.Running(Cpus(2), {.originator = true});
  bench.Daemon(Cpus(4), 1);
  std::vector<AskId> order;
  order.reserve(bench.releases.size());
  for (const auto& [ask, type] : bench.releases) order.push_back(ask);
  EXPECT_THAT(order, ElementsAre(lowest, newer, older, opted_out, originator));
}

TEST(RequiredNodePreemption, CancelsAnOrdinaryReservation) {
  DaemonBench bench;
  bench.Running(Cpus(4), {.priority = 1});
  const AskId ordinary = bench.Submit("root.b", 1);
  bench.Settle();
  ASSERT_EQ(bench[ordinary].reserved_node, kDaemonsNode);
  const AskId daemon = bench.Daemon(Cpus(1));
  EXPECT_THAT(bench.core.state().nodes[kDaemonsNode].reservations, ElementsAre(daemon));
}

TEST(RequiredNodePreemption, OverlooksIdleRoomUnlessFixed) {
  for (const bool fixed : {false, true}) {
    DaemonBench bench(FixIf(fixed, Fix::kRequiredNodeCountsFreeRoom));
    for (int i = 0; i < 3; ++i) bench.Running(Cpus(1));
    bench.Daemon(Cpus(2));
    EXPECT_EQ(bench.victims.size(), fixed ? 1U : 2U);
  }
}

TEST(RequiredNodePreemption, TakesAPodThatFreesNothingScarceUnlessFixed) {
  for (const bool fixed : {false, true}) {
    DaemonBench bench(FixIf(fixed, Fix::kRequiredNodeSkipsUselessVictims));
    const AskId useful = bench.Running({{kMemory, 4}});
    const AskId useless = bench.Running(Cpus(1));
    bench.Daemon({{kMemory, 1}});
    EXPECT_TRUE(bench.victims.contains(useful));
    EXPECT_EQ(bench.victims.contains(useless), !fixed);
  }
}

TEST(RequiredNodePreemption, AnAskLargerThanItsNodeEndsEveryCycleUnlessFixed) {
  for (const bool fixed : {false, true}) {
    DaemonBench bench(FixIf(fixed, Fix::kSkipOversizedRequiredAsk));
    bench.SubmitAsk("root.a", Cpus(5), {.required_node = kDaemonsNode});
    const AskId behind = bench.Submit("root.a", 1);
    // Settle would never return, since each of these cycles has a result.
    for (int cycle = 0; cycle < 10; ++cycle) bench.core.Cycle();
    EXPECT_EQ(bench[behind].state, fixed ? AskState::kBooked : AskState::kPending);
  }
}

}  // namespace
}  // namespace ykchaos
