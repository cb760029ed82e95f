// Scenarios as the GoogleTest cases of another project.
#include <gtest/gtest.h>

#include "harness/scenario/tight_config.h"
#include "harness/sim/gtest_support.h"

namespace {

using ykchaos::HasVerdict;
using ykchaos::Verdict;

ykchaos::Scenario WaveOfSix() { return ykchaos::TightTwoQueue{.nodes = 3, .high_guarantee = 6}.WaveScenario(6); }

TEST(Preemption, WaveGetsItsGuarantee) { EXPECT_TRUE(HasVerdict(WaveOfSix(), Verdict::kPass)); }

TEST(Preemption, OneFailedDeleteWedgesItUnlessTheDeleteIsRetried) {
  ykchaos::Scenario scenario = WaveOfSix();
  scenario.faults.push_back({.point = ykchaos::FailPoint::kDelete, .times = 1});
  EXPECT_TRUE(HasVerdict(scenario, Verdict::kFail));
  scenario.fixes.Add(ykchaos::Fix::kRetryDelete);
  EXPECT_TRUE(HasVerdict(scenario, Verdict::kPass));
}

}  // namespace
