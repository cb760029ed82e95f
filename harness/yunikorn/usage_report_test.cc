#include "harness/yunikorn/usage_report.h"

#include <gmock/gmock.h>

namespace ykchaos {
namespace {

TEST(UsageReport, HasALineForEachQueueInWhichSomeoneUsesAnything) {
  const std::string users = R"([{"userName": "ann", "queues": {"queuePath": "root", "resourceUsage": {"vcore": 500},
      "children": [{"queuePath": "root.a", "resourceUsage": {"vcore": 500}}, {"queuePath": "root.idle"}]}}])";
  const std::string groups =
      R"([{"groupName": "staff", "queues": {"queuePath": "root", "resourceUsage": {"pods": -1}}}])";
  EXPECT_THAT(ReadUsageReport(users, groups, {}),
              testing::ElementsAre(TrackedUsage{false, "ann", "root", {{kVcore, 500}}},
                                   TrackedUsage{false, "ann", "root.a", {{kVcore, 500}}},
                                   TrackedUsage{true, "staff", "root", {{kPods, -1}}}));
  EXPECT_THAT(ReadUsageReport("null", "[]", {}), testing::IsEmpty());
}

TEST(UsageReport, ReadsTheShapeOfRelease16) {
  const std::string users =
      R"([{"userName": "ann", "queues": {"queuePath": "root", "resourceUsage": {"Resources": {"vcore": 500}}}}])";
  EXPECT_THAT(ReadUsageReport(users, "[]", {}),
              testing::ElementsAre(TrackedUsage{false, "ann", "root", {{kVcore, 500}}}));
}

}  // namespace
}  // namespace ykchaos
