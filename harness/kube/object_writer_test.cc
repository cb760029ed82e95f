#include "harness/kube/object_writer.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace ykchaos {
namespace {

TEST(ConfigMap, HasTheSettingsAndTheQueuesUnderThePolicyGroup) {
  QueueConfig config;
  config.settings = {{"service.policyGroup", "teams"},
                     {"event.trackingEnabled", "false"},
                     {"log.level", "DEBUG"},
                     {"log.core.level", "WARN"}};
  const nlohmann::json data = nlohmann::json::parse(ConfigMapJson(config, {}, 0)).at("data");
  EXPECT_EQ(data.at("service.policyGroup"), "teams");
  EXPECT_TRUE(data.contains("teams.yaml"));
  EXPECT_EQ(data.at("log.level"), "DEBUG");
  EXPECT_EQ(data.size(), 3U);
}

}  // namespace
}  // namespace ykchaos
