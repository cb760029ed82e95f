#include <gmock/gmock.h>

#include "oracles/test_run.h"

namespace ykchaos {
namespace {

TEST(HeldNode, TakesNoOtherPodUntilItsReservationIsGivenUp) {
  for (const bool is_given_up : {false, true}) {
    TestRun run;
    const PodId victim = run.Running(PodIn("b", "low", 4));
    const PodId asker = run.Waiting(PodIn("a", "high", 4));
    run.Preempt(asker, {victim});
    run.Add({.kind = EventKind::kReserved, .pod = asker, .node = TestRun::kNode});
    run.Remove(victim);
    if (is_given_up) run.Add({.kind = EventKind::kUnreserved, .pod = asker, .node = TestRun::kNode});
    run.Running(PodIn("b", "again", 1));
    EXPECT_EQ(RulesIn(run.SoFar()).contains("reserved-node-taken"), !is_given_up);
  }
}

}  // namespace
}  // namespace ykchaos
