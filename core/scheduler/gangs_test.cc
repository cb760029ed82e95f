#include <gmock/gmock.h>

#include "core/scheduler/test_bench.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

constexpr AppId kGangApp(0);

// A gang of two members of 1 CPU each, with a timeout of a minute, in root.a on one node.
class GangBench : public TestBench {
 public:
  explicit GangBench(int node_cpus, FixSet fixes = {}, GangStyle style = GangStyle::kSoft,
                     const QueueSpec& leaf = Leaf("a"))
      : TestBench(Tree({leaf, Leaf("b")}), fixes) {
    AddNode(NodeId(0), node_cpus);
    AddApplication("root.a", Gang{{{"workers", 2, Cpus(1) + Resources{{kPods, 1}}}}, 1min, style});
  }

  AskId Placeholder() { return Settled({.task_group = 0, .placeholder = true}, 1); }
  AskId Member(int cpus = 1) { return Settled({.task_group = 0}, cpus); }
  void ConfirmSwapOf(AskId member) { core.Release((*this)[member].partner, ReleaseType::kPlaceholderReplaced); }

 private:
  AskId Settled(const AskRequest& request, int cpus) {
    const AskId id = SubmitAsk("root.a", Cpus(cpus), request);
    Settle(0s);
    return id;
  }
};

TEST(Gangs, AreRejectedByAQueueThatIsFairOrTooSmall) {
  const auto is_rejected = [](const QueueSpec& leaf) {
    return GangBench(4, {}, GangStyle::kSoft, leaf).states[kGangApp] == AppState::kRejected;
  };
  EXPECT_FALSE(is_rejected(Leaf("a", 0, 2)));
  EXPECT_TRUE(is_rejected(Leaf("a", 0, 1)));
  EXPECT_TRUE(is_rejected(Leaf("a", 0, 2, {{"application.sort.policy", "fair"}})));
}

TEST(Gangs, PlaceAMemberOnlyOnceItsPlaceholderIsGone) {
  GangBench bench(4);
  bench.Placeholder();
  bench.Placeholder();
  const AskId member = bench.Member();
  EXPECT_THAT(bench.releases, ElementsAre(Pair(bench[member].partner, ReleaseType::kPlaceholderReplaced)));
  EXPECT_EQ(bench.placed.size(), 2U);

  bench.ConfirmSwapOf(member);
  EXPECT_THAT(bench.placed.back(), Pair(member, NodeId(0)));
  EXPECT_EQ(bench.core.state().root().allocated[kVcore], 2000);
}

TEST(Gangs, ReleaseAPlaceholderThatIsSmallerThanTheMember) {
  GangBench bench(4);
  const AskId placeholder = bench.Placeholder();
  const AskId member = bench.Member(2);
  EXPECT_THAT(bench.releases, ElementsAre(Pair(placeholder, ReleaseType::kTimeout)));
  EXPECT_EQ(bench[member].state, AskState::kPending);

  bench.core.Release(placeholder, ReleaseType::kTimeout);
  bench.Settle();
  EXPECT_EQ(bench[member].state, AskState::kBooked);
}

TEST(Gangs, MakeAMemberPendingAgainIfTheNodeGoesDuringItsSwap) {
  GangBench bench(2);
  bench.Placeholder();
  const AskId member = bench.Member();
  ASSERT_EQ(bench[member].state, AskState::kSwapping);
  bench.core.RemoveNode(NodeId(0));
  EXPECT_EQ(bench[member].state, AskState::kPending);
}

TEST(Gangs, ResumeIfSoftAndFailIfHardAtTheirTimeout) {
  for (const GangStyle style : {GangStyle::kSoft, GangStyle::kHard}) {
    const bool is_hard = style == GangStyle::kHard;
    GangBench bench(1, {}, style);
    const AskId placed = bench.Placeholder();
    const AskId unplaced = bench.Placeholder();
    bench.Settle(58s);
    EXPECT_THAT(bench.releases, IsEmpty());
    bench.Settle(1s);
    EXPECT_THAT(bench.releases,
                ElementsAre(Pair(placed, ReleaseType::kTimeout), Pair(unplaced, ReleaseType::kTimeout)));
    EXPECT_EQ(bench.states[kGangApp], is_hard ? AppState::kFailing : AppState::kResuming);

    bench.core.Release(placed, ReleaseType::kTimeout);
    EXPECT_EQ(bench.states[kGangApp], is_hard ? AppState::kFailed : AppState::kAccepted);
  }
}

TEST(Gangs, NeverTimeOutWhileNoPlaceholderIsPlaced) {
  GangBench bench(0);
  bench.Placeholder();
  bench.Settle(1h);
  EXPECT_THAT(bench.releases, IsEmpty());
}

TEST(Gangs, LoseOnlyUnusedPlaceholdersAtTheTimeoutOnceRunning) {
  GangBench bench(2);
  const AskId first = bench.Placeholder();
  const AskId second = bench.Placeholder();
  const AskId member = bench.Member();
  const AskId unused = bench[member].partner == first ? second : first;
  bench.ConfirmSwapOf(member);
  bench.releases.clear();
  bench.Settle(1min);
  EXPECT_THAT(bench.releases, ElementsAre(Pair(unused, ReleaseType::kTimeout)));
  EXPECT_EQ(bench.states[kGangApp], AppState::kRunning);
}

TEST(Gangs, PanicAtTheTimeoutIfAPlainAskWaitsUnlessFixed) {
  for (const bool fixed : {false, true}) {
    GangBench bench(1, FixIf(fixed, Fix::kTimeoutSparesRealAsks));
    const AskId placeholder = bench.Placeholder();
    bench.Submit("root.a", 1);
    if (fixed) {
      bench.Settle(1min);
      EXPECT_THAT(bench.releases, ElementsAre(Pair(placeholder, ReleaseType::kTimeout)));
    } else {
      EXPECT_THROW(bench.Settle(1min), Panic);
    }
  }
}

TEST(Gangs, BookAMemberThatWasDeletedDuringItsSwapUnlessFixed) {
  for (const bool fixed : {false, true}) {
    GangBench bench(2, FixIf(fixed, Fix::kCancelBrokenSwap));
    bench.Placeholder();
    bench.Placeholder();
    const AskId member = bench.Member();
    const AskId placeholder = bench[member].partner;
    bench.core.Release(member, ReleaseType::kStoppedByRm);
    bench.core.Release(placeholder, ReleaseType::kPlaceholderReplaced);
    EXPECT_EQ(bench[member].state, fixed ? AskState::kAbsent : AskState::kBooked);
  }
}

TEST(Gangs, WaitForAPlaceholderThatWasDeletedUnplacedUnlessFixed) {
  for (const bool fixed : {false, true}) {
    GangBench bench(0, FixIf(fixed, Fix::kUncountWithdrawnPlaceholder));
    const AskId placeholder = bench.Placeholder();
    const AskId member = bench.Member();
    bench.core.Release(placeholder, ReleaseType::kStoppedByRm);
    bench.AddNode(NodeId(1), 2);
    bench.Settle();
    EXPECT_EQ(bench[member].state, fixed ? AskState::kBooked : AskState::kPending);
  }
}

TEST(Gangs, SwapIntoRoomThatAForeignPodHasTakenUnlessFixed) {
  const Resources foreign_size = Cpus(1);
  for (const bool fixed : {false, true}) {
    GangBench bench(2, FixIf(fixed, Fix::kCheckRoomAtSwap));
    bench.Placeholder();
    bench.Placeholder();
    const AskId member = bench.Member();
    bench.core.AddAsk({.id = AskId(9), .size = &foreign_size, .node = NodeId(0)});
    bench.ConfirmSwapOf(member);
    EXPECT_EQ(bench[member].state, fixed ? AskState::kPending : AskState::kBooked);
  }
}

TEST(Gangs, CompleteWhileAMemberIsInItsSwapUnlessFixed) {
  for (const bool fixed : {false, true}) {
    GangBench bench(2, FixIf(fixed, Fix::kKeepAppDuringSwap));
    bench.Placeholder();
    bench.Placeholder();
    const AskId first = bench.Member();
    bench.ConfirmSwapOf(first);
    bench.Member();
    bench.core.Release(first, ReleaseType::kStoppedByRm);
    EXPECT_EQ(bench.states[kGangApp], fixed ? AppState::kRunning : AppState::kCompleting);
  }
}

TEST(Gangs, NeverTimeAPlaceholderThatIsPlacedOnceRunningUnlessFixed) {
  for (const bool fixed : {false, true}) {
    GangBench bench(2, FixIf(fixed, Fix::kTimeLatePlaceholders));
    bench.Submit("root.a", 1, 0, NodeId(0));
    const AskId late = bench.Placeholder();
    bench.Settle(1h);
    EXPECT_EQ(bench.stopped.contains(late), fixed);
  }
}

}  // namespace
}  // namespace ykchaos
