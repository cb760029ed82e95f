#include "core/model/queue_properties.h"

#include <gtest/gtest.h>

#include "core/model/names.h"

namespace ykchaos {
namespace {

QueueSettings SettingsOf(const Properties& properties) {
  QueueSettings settings;
  settings.Apply(properties);
  return settings;
}

TEST(QueueProperties, ChildInheritsTheDelayAndDisabledButNoFenceOrOffset) {
  const Properties parent = {{"preemption.delay", "5s"}, {"preemption.policy", "fence"}, {"priority.offset", "7"}};
  const QueueSettings child = SettingsOf(InheritProperties(parent, {}));
  EXPECT_EQ(child.preemption_delay, 5s);
  EXPECT_EQ(child.preemption_policy, PreemptionPolicy::kDefault);
  EXPECT_EQ(child.priority_offset, 0);
  EXPECT_EQ(SettingsOf(InheritProperties({{"preemption.policy", "disabled"}}, {})).preemption_policy,
            PreemptionPolicy::kDisabled);
  EXPECT_EQ(SettingsOf(InheritProperties(parent, {{"preemption.delay", "2s"}})).preemption_delay, 2s);
}

TEST(QueueProperties, BadValueMeansTheDefault) {
  const QueueSettings settings = SettingsOf({{"preemption.delay", "-1s"}, {"priority.offset", "3000000000"}});
  EXPECT_EQ(settings.preemption_delay, 30s);
  EXPECT_EQ(settings.priority_offset, 0);
}

TEST(Access, AclsAndFiltersMatchTheUserOrAnyGroup) {
  const Submitter ann = {"ann", {"staff", "ops"}};
  EXPECT_TRUE(AclAllows("bob,ann", ann));
  EXPECT_TRUE(AclAllows(" ops", ann));
  EXPECT_FALSE(AclAllows("ops", ann));
  EXPECT_FALSE(AclAllows("", ann));
  EXPECT_TRUE(FilterAllows({.users = {"^a.*"}}, ann));
  EXPECT_FALSE(FilterAllows({.type = "deny", .groups = {"staff"}}, ann));
}

}  // namespace
}  // namespace ykchaos
