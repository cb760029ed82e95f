// Each remedy that an audit gives, tried on the scenario of its defect.
#include <cstdint>
#include <ostream>
#include <string>

#include <gmock/gmock.h>

#include "harness/scenario/bundled.h"
#include "harness/sim/play.h"

namespace ykchaos {
namespace {

enum class Act : std::uint8_t { kRestart, kDeleteFirstPod, kDeleteLastPod };

struct Treatment {
  const char* scenario;
  Rule rule;
  Act act;
};

void PrintTo(const Treatment& treatment, std::ostream* out) { *out << treatment.scenario; }

class Remedy : public testing::TestWithParam<Treatment> {};

TEST_P(Remedy, EndsTheViolation) {
  const auto [name, rule, act] = GetParam();
  Scenario scenario = LoadBundledScenario(name);
  const RunResult wedged = Play(scenario);
  ASSERT_THAT(RulesBrokenIn(wedged), testing::Contains(rule));
  for (const ReportedViolation& violation : wedged.violations) {
    if (violation.rule != rule) continue;
    Step& step = scenario.steps.emplace_back(Step{wedged.ended, Restart{1s}});
    if (act == Act::kRestart) break;
    step.action = ChangePods{ChangePods::How::kDelete,
                             act == Act::kDeleteFirstPod ? violation.pods.front() : violation.pods.back()};
  }
  const RunResult treated = Play(scenario);
  EXPECT_THAT(treated.not_checked, testing::IsEmpty());
  for (const ReportedViolation& left : treated.violations)
    EXPECT_FALSE(InfoOf(left.rule).needs_rest) << kRules[left.rule] << ": " << left.message;
}

INSTANTIATE_TEST_SUITE_P(
    Audit, Remedy,
    testing::Values(Treatment{"victim-delete-failure", Rule::kVictimNotDeleted, Act::kDeleteFirstPod},
                    Treatment{"victim-delete-failure", Rule::kPreemptorStuck, Act::kDeleteLastPod},
                    Treatment{"node-drained-during-preemption", Rule::kPreemptorStuck, Act::kRestart},
                    Treatment{"three-victims-needed", Rule::kPreemptorStuck, Act::kDeleteFirstPod},
                    Treatment{"bind-failure", Rule::kPodLost, Act::kDeleteFirstPod},
                    Treatment{"bind-failure", Rule::kPodLost, Act::kRestart},
                    Treatment{"update-after-failed-bind", Rule::kPhantomAllocation, Act::kDeleteFirstPod},
                    Treatment{"update-after-failed-bind", Rule::kPhantomAllocation, Act::kRestart},
                    Treatment{"replaced-pod-leaks", Rule::kPhantomAllocation, Act::kRestart},
                    Treatment{"finished-orphan", Rule::kPhantomAllocation, Act::kDeleteFirstPod},
                    Treatment{"node-flap", Rule::kAllocationMissing, Act::kRestart},
                    Treatment{"placeholder-create-lost-reply", Rule::kPlaceholderLeftOver, Act::kDeleteFirstPod},
                    Treatment{"idle-room-ignored", Rule::kAskStarved, Act::kDeleteLastPod}));

}  // namespace
}  // namespace ykchaos
