#include "harness/search/generate/scenario_picker.h"

#include <set>
#include <string>

#include <gmock/gmock.h>

#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/generate/choices.h"
#include "harness/search/generate/limiting_settings.h"
#include "harness/search/generate/themed_scenarios.h"
#include "harness/sim/simulator.h"

namespace ykchaos {
namespace {

TEST(ScenarioPicker, PicksQuietScenariosOfWhichManyPreempt) {
  constexpr std::uint64_t kPicks = 24;
  ScenarioPicker picker(kSimulator, {}, nullptr, 1);
  std::uint64_t preempting = 0;
  for (std::uint64_t seed = 1; seed <= kPicks; ++seed) {
    const Scenario scenario = ParseScenario(ScenarioText(picker.Next(seed)));
    const Trial trial = Try(kSimulator, scenario, seed, {});
    EXPECT_THAT(trial.broken, testing::IsEmpty()) << ScenarioText(scenario);
    preempting += trial.marked_victims ? 1 : 0;
  }
  EXPECT_GE(preempting, kPicks / 3);
  EXPECT_FALSE(IsQuiet(kSimulator, LoadBundledScenario("idle-room-ignored"), {}));
}

TEST(ThemedScenarios, ReadBackAndReachTheirParts) {
  std::set<Probe> missing = {Probe::kHeldByUserLimit, Probe::kDynamicQueue,         Probe::kSwapStarted,
                             Probe::kQuotaPreempts,   Probe::kRequiredNodePreempts, Probe::kPreemptsForRoom};
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    std::optional<Scenario> scenario;
    Generate(seed, [&] { scenario = ThemedScenario(seed); });
    if (!scenario) continue;
    scenario->name = "themed";
    const std::string text = ScenarioText(*scenario);
    ASSERT_EQ(ScenarioText(ParseScenario(text)), text);
    const Trial trial = Try(kSimulator, *scenario, seed, {});
    std::erase_if(missing, [&](Probe probe) { return trial.probes.Has(probe); });
  }
  EXPECT_THAT(missing, testing::IsEmpty());
}

TEST(LimitingSettings, DecideOnlyWhereLiftingThemChangesWhatRuns) {
  constexpr std::size_t kFence = 0;
  const auto fenced_at = [](const std::string& fenced) {
    Scenario scenario = LoadBundledScenario("control");
    EditPartition(scenario.queues, [&](PartitionConfig& partition) {
      ForEachQueue(partition.root, [&](QueueSpec& queue, const std::string& path) {
        if (path == fenced) queue.quota.properties["preemption.policy"] = "fence";
      });
    });
    return scenario;
  };
  EXPECT_TRUE(SettingDecides(kSimulator, kFence, fenced_at("root.high"), {}));
  EXPECT_FALSE(SettingDecides(kSimulator, kFence, fenced_at("root.low"), {}));
}

}  // namespace
}  // namespace ykchaos
