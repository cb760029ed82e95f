#include "harness/search/generate/generator.h"

#include <cstdint>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/sim/play.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

TEST(Generated, ScenariosBreakNoRuleOnceMendedAndStillPreempt) {
  constexpr std::size_t kScenarios = 400;
  std::size_t preempting = 0;
  for (std::size_t seed = 1; seed <= kScenarios; ++seed) {
    const RunResult result = Play(GenerateScenario(seed), seed, {Profile::kFixed}, false);
    EXPECT_THAT(result.verdict, testing::AnyOf(Verdict::kPass, Verdict::kVacuous)) << seed << '\n' << Explain(result);
    if (result.evictions > 0) ++preempting;
  }
  EXPECT_GT(preempting, kScenarios / 3);
}

TEST(Generated, ScenariosPlayTheSameFromTheirFileAndWithNoCycleSkipped) {
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    const Scenario scenario = GenerateScenario(seed);
    const FixSet fixes = FixesOf(seed % 2 == 0 ? Profile::kFixed : Profile::kRelease);
    const std::uint64_t digest = Simulate(scenario, {seed, fixes}).history.Digest();
    EXPECT_EQ(Simulate(ParseScenario(ScenarioText(scenario)), {seed, fixes, false}).history.Digest(), digest) << seed;
  }
}

}  // namespace
}  // namespace ykchaos
