// Each bug is planted in `fixed`, alone, and the search must come upon it from nothing.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "core/scheduler/switches/planted_bugs.h"
#include "harness/search/campaign/search.h"
#include "harness/search/shrink/test_targets.h"
#include "harness/search/shrink/trial.h"
#include "harness/sim/simulate.h"

namespace ykchaos {
namespace {

class PlantedBug : public testing::TestWithParam<std::string_view> {};

TEST_P(PlantedBug, IsCaughtByTheSearch) {
  constexpr std::uint64_t kMostBlocks = 25;
  planted_bug = kBugs.Parse(GetParam());
  SearchOptions options;
  // The block ends with its first failure.
  const FakeTarget model(TargetKind::kSim, [&](const Scenario& scenario, std::uint64_t seed, FixSet fixes) {
    Recording recording = Simulate(scenario, {seed, fixes});
    if (options.deadline != Deadline() && !TrialOf(recording).broken.empty()) options.deadline = {};
    return recording;
  });
  const CampaignPlan plan = {.model = &model, .build = {Profile::kFixed}};
  CampaignResult result;
  for (std::uint64_t block = 0; block < kMostBlocks && result.failing == 0; ++block)
    result.Add(SearchBlock(plan, options, block));
  const std::vector<const Finding*> findings = result.findings.InOrder();
  ASSERT_FALSE(findings.empty()) << "it survived " << result.runs << " runs";
  const Finding& finding = *findings.front();
  std::cout << "caught " << GetParam() << " in run " << finding.first_run << " by " << kRules[finding.cause.rule]
            << '\n';
  planted_bug.reset();
  EXPECT_FALSE(Try(model, finding.scenario, finding.scenario.seed, plan.build.AllFixes()).Breaks(finding.cause.rule))
      << "it fails without the bug too";
}

INSTANTIATE_TEST_SUITE_P(Each, PlantedBug, testing::ValuesIn(kBugs.names), [](const auto& bug) {
  std::string name(bug.param);
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace ykchaos
