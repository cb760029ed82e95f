#include "harness/search/campaign/slow_calls.h"

#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include "harness/search/campaign/signs.h"
#include "oracles/test_run.h"

namespace ykchaos {
namespace {

// Plays the steps a minute apart: a bind is (s)tarted, (f)ails or is (d)one, the shim is sent a foreign pod that
// fills the (n)ode, and a pod is (p)laced there. A capital comes at once. Returns the defect that the run is put down
// to.
std::string DefectAfter(std::string_view steps) {
  TestRun run;
  const PodId slow = run.Waiting(PodIn("a", "slow", 1));
  const PodId late = run.Waiting(PodIn("b", "late", 2));
  const auto call = [&](EventKind kind, bool at_once) {
    run.Add({.kind = kind, .detail = Detail(Call::kBind), .pod = slow}, at_once);
  };
  for (const char step : steps) {
    if (step == 's' || step == 'S') call(EventKind::kCallStarted, step == 'S');
    if (step == 'f' || step == 'F') call(EventKind::kCallFailed, step == 'F');
    if (step == 'd' || step == 'D') call(EventKind::kCallSucceeded, step == 'D');
    if (step == 'n') run.RunningForeign(3, true);
    if (step == 'p' || step == 'P')
      run.Add({.kind = EventKind::kBooked, .pod = late, .node = TestRun::kNode}, step == 'P');
  }
  run.Add({.kind = EventKind::kPodBound, .pod = late, .node = TestRun::kNode});
  Recording recording = {run.history, run.Now()};
  recording.log.text = "any line";
  recording.log.pod_names.resize(run.history.roster.pods().size());
  return DefectBySign(recording, Rule::kNodeOverCapacity, {}, {});
}

TEST(SlowCalls, ExplainAPlacementThatMissesNewsFromTheirTime) {
  for (const char* steps : {"sndP", "snpd", "sFnsDP"}) EXPECT_EQ(DefectAfter(steps), "stall-during-slow-call") << steps;
}

TEST(SlowCalls, ExplainNoneThatMissesOlderNewsOrComesLaterOrFollowsAQuickCall) {
  for (const char* steps : {"nsdP", "sndp", "nSDP", "np"}) EXPECT_EQ(DefectAfter(steps), "") << steps;
}

}  // namespace
}  // namespace ykchaos
