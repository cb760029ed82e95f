#include "oracles/storm_meter.h"

#include <gtest/gtest.h>

namespace ykchaos {
namespace {

// One pod of a submit is evicted, and another is created, ten times over.
bool EndsInStorm(const PodSpec& spec) {
  Roster roster({}, {});
  StormMeter meter(roster);
  for (int round = 0; round < 10; ++round) {
    const PodId pod = roster.MintPod(roster.GroupFor(spec));
    meter.Observe({.kind = EventKind::kPodCreated, .pod = pod});
    meter.Observe({.kind = EventKind::kMarked, .pod = pod});
  }
  return meter.IsStorm();
}

TEST(StormMeter, KnowsAReplacementUnderANewNameFromANewPod) {
  EXPECT_TRUE(EndsInStorm({.name = "web", .recreate = true, .controller = Controller::kReplicaSet}));
  EXPECT_FALSE(EndsInStorm({.name = "web"}));
}

}  // namespace
}  // namespace ykchaos
