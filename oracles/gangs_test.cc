// P6: gangs.
#include <gmock/gmock.h>

#include "oracles/test_run.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Gangs of members of 3 CPUs, of which the node holds one.
class Gangs : public testing::Test {
 protected:
  void Declare(int members, Duration timeout, GangStyle style = GangStyle::kSoft) {
    member_.task_group = "g";
    member_.gang = {{{"g", members, member_.request}}, timeout, style};
    placeholder_ = PlaceholderFor(member_, member_.gang->groups[0]);
  }

  void CallCreate() {
    const PodId pod = run_.history.roster.MintPod(run_.history.roster.GroupFor(placeholder_));
    run_.Add({.kind = EventKind::kCallStarted, .detail = Detail(Call::kCreate), .pod = pod});
  }

  // The gang rules need no books, so they must say the same without them.
  std::set<std::string> RulesAtRest() const {
    EXPECT_EQ(RulesIn(run_.WithoutBooks()), RulesIn(run_.AtRest()));
    return RulesIn(run_.AtRest());
  }

  TestRun run_;
  PodSpec member_ = PodIn("b", "job", 3);
  PodSpec placeholder_;
};

TEST_F(Gangs, MayWaitWithinTheirTimeout) {
  Declare(2, 1h);
  run_.Create(member_);
  run_.Running(placeholder_);
  run_.Waiting(placeholder_);
  EXPECT_THAT(RulesAtRest(), IsEmpty());
}

TEST_F(Gangs, AreOverdueAfterIt) {
  Declare(2, 10s);
  run_.Create(member_);
  run_.Running(placeholder_);
  EXPECT_THAT(RulesAtRest(), ElementsAre("gang-overdue"));
}

TEST_F(Gangs, HaveNoExcuseOnceEveryPlaceholderIsPlaced) {
  Declare(1, 1h);
  run_.Create(member_);
  run_.Running(placeholder_);
  EXPECT_THAT(RulesAtRest(), ElementsAre("member-waits-beside-placeholder"));
}

TEST_F(Gangs, ThatAreHardMayNotStartInPart) {
  Declare(2, 1h, GangStyle::kHard);
  run_.Running(member_);
  run_.Waiting(member_);
  EXPECT_THAT(RulesAtRest(), ElementsAre("gang-started-partly"));
}

TEST_F(Gangs, ThatAreSoftMay) {
  Declare(2, 1h);
  run_.Running(member_);
  run_.Waiting(member_);
  EXPECT_THAT(RulesAtRest(), IsEmpty());
}

TEST_F(Gangs, ThatHaveStartedAreNotHeldAgain) {
  Declare(1, 1h);
  run_.Running(member_);
  CallCreate();
  EXPECT_THAT(RulesIn(run_.SoFar()), ElementsAre("started-gang-held"));
}

TEST_F(Gangs, AreNotHeldByACreateThatTheClientRepeats) {
  Declare(1, 1h);
  const PodId first = run_.Create(placeholder_);
  run_.Running(member_);
  const PodId again = run_.history.roster.MintSuccessor(first);
  run_.Add({.kind = EventKind::kCallStarted, .detail = Detail(Call::kCreate), .pod = again});
  EXPECT_THAT(RulesIn(run_.SoFar()), IsEmpty());
}

TEST_F(Gangs, GetNoPlaceholderAfterTheirTimeout) {
  Declare(1, 10s);
  run_.Create(member_);
  CallCreate();
  EXPECT_THAT(RulesIn(run_.SoFar()), ElementsAre("placeholder-after-timeout"));
}

TEST_F(Gangs, LeaveNoPlaceholderBehind) {
  Declare(1, 1h);
  run_.Running(member_);
  run_.Create(placeholder_);
  EXPECT_THAT(RulesAtRest(), ElementsAre("placeholder-left-over"));
}

}  // namespace
}  // namespace ykchaos
