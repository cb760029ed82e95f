#include "faults/fault_plan.h"

#include <gtest/gtest.h>

namespace ykchaos {
namespace {

std::vector<bool> Decisions(const std::vector<FaultSpec>& faults, std::uint64_t seed, bool with_other_pod = false) {
  FaultPlan plan(faults, Draws(seed));
  std::vector<bool> fired;
  for (int i = 0; i < 1000; ++i) {
    if (with_other_pod) plan.Hit(FailPoint::kBind, "other-0", 0s);
    fired.push_back(plan.Hit(FailPoint::kBind, "low-0", 0s) != nullptr);
  }
  return fired;
}

TEST(FaultPlan, FiresOnItsPointAndPodsOnlyAndAsOftenAsItSays) {
  const std::vector<FaultSpec> faults = {{.point = FailPoint::kDelete, .objects = "low-*", .times = 2}};
  FaultPlan plan(faults, Draws(1));
  EXPECT_EQ(plan.Hit(FailPoint::kBind, "low-0", 0s), nullptr);
  EXPECT_EQ(plan.Hit(FailPoint::kDelete, "high-0", 0s), nullptr);
  EXPECT_EQ(plan.Hit(FailPoint::kDelete, "low-0", 0s), faults.data());
  EXPECT_EQ(plan.Hit(FailPoint::kDelete, "low-1", 0s), faults.data());
  EXPECT_EQ(plan.Hit(FailPoint::kDelete, "low-2", 0s), nullptr);
  EXPECT_EQ(plan.TimesFired(0), 2U);
}

TEST(FaultPlan, KeepsToItsWindowAndWaitsForItsCue) {
  const std::vector<FaultSpec> faults = {{.from = 5s}, {.point = FailPoint::kDelete, .until = 99s, .after = Cue()}};
  FaultPlan plan(faults, Draws(1));
  plan.SetDefaultEnd(10s);
  EXPECT_EQ(plan.Hit(FailPoint::kBind, "a", 4s), nullptr);
  EXPECT_NE(plan.Hit(FailPoint::kBind, "a", 5s), nullptr);
  EXPECT_EQ(plan.Hit(FailPoint::kBind, "a", 10s), nullptr);
  EXPECT_EQ(plan.Hit(FailPoint::kDelete, "a", 20s), nullptr);
  plan.Arm(1);
  EXPECT_NE(plan.Hit(FailPoint::kDelete, "a", 20s), nullptr);
}

TEST(FaultPlan, ChanceDependsOnTheSeedAndNotOnOtherPodsOrFaults) {
  const FaultSpec flaky = {.probability = 0.3};
  const std::vector<bool> alone = Decisions({flaky}, 7);
  EXPECT_NEAR(static_cast<double>(std::ranges::count(alone, true)), 300, 50);
  EXPECT_EQ(Decisions({{.point = FailPoint::kDelete}, flaky}, 7, true), alone);
  EXPECT_NE(Decisions({flaky}, 8), alone);
}

}  // namespace
}  // namespace ykchaos
