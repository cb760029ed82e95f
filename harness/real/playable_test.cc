#include <gtest/gtest.h>

#include "core/base/errors.h"
#include "harness/real/test_runs.h"
#include "harness/scenario/bundled.h"

namespace ykchaos {
namespace {

TEST(Playable, RefusesWhatKubernetesWould) {
  for (const char* fields : {"name: Upper", "name: p, resources: {gpu: 1}", "name: p, priority: 2000000000"}) {
    EXPECT_THROW(
        RequirePlayableOnBinary(WithoutQueues(std::string("nodes: []\nsteps: [{at: 0s, submit: {") + fields + "}}]")),
        BadValue)
        << fields;
  }
  for (const std::string& name : BundledScenarioNames())
    EXPECT_NO_THROW(RequirePlayableOnBinary(LoadBundledScenario(name))) << name;
}

}  // namespace
}  // namespace ykchaos
