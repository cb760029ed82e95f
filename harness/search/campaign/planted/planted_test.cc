// Each bug is planted in `fixed`, alone, and the search must come upon it from nothing.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <map>
#include <optional>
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

// For these bugs any failure is not enough. Each is there to show that its rule can fire.
std::optional<Rule> RuleMeantFor(Bug bug) {
  static const std::map<Bug, Rule> kRuleOfBug = {{Bug::kWaitNotExplained, Rule::kEventNotSent},
                                                 {Bug::kFallbackNotTold, Rule::kEventNotSent},
                                                 {Bug::kAclIgnored, Rule::kWrongQueue},
                                                 {Bug::kAdminAclIgnored, Rule::kRejectedWithoutCause},
                                                 {Bug::kGangSizeIgnored, Rule::kImpossibleGangAccepted},
                                                 {Bug::kRecoveredGangRejected, Rule::kRunningPodFailed},
                                                 {Bug::kPlaceholderNotRefunded, Rule::kUsageMismatch},
                                                 {Bug::kApplicationLimitIgnored, Rule::kTooManyApplications},
                                                 {Bug::kUserApplicationLimitIgnored, Rule::kTooManyApplications},
                                                 {Bug::kReservedNodeStaysOpen, Rule::kReservedNodeTaken},
                                                 {Bug::kRequiredNodeNeverPreempts, Rule::kDaemonStarved},
                                                 {Bug::kQuotaDelayIgnored, Rule::kQuotaPreemptsEarly},
                                                 {Bug::kQuotaTimerNeverStarts, Rule::kQuotaNotEnforced},
                                                 {Bug::kQuotaIgnoresGuarantees, Rule::kVictimBelowGuarantee},
                                                 {Bug::kOptOutIgnored, Rule::kProtectedVictimFirst}};
  const auto found = kRuleOfBug.find(bug);
  return found == kRuleOfBug.end() ? std::nullopt : std::optional(found->second);
}

class PlantedBug : public testing::TestWithParam<std::string_view> {};

TEST_P(PlantedBug, IsCaughtByTheSearch) {
  constexpr std::uint64_t kMostBlocks = 25;
  planted_bug = kBugs.Parse(GetParam());
  const std::optional<Rule> meant = RuleMeantFor(kBugs.Parse(GetParam()));
  bool is_caught = false;
  SearchOptions options;
  // The block ends with the first run that catches the bug.
  const FakeTarget model(TargetKind::kSim, [&](const Scenario& scenario, std::uint64_t seed, FixSet fixes) {
    Recording recording = Simulate(scenario, {seed, fixes});
    if (is_caught) return recording;
    const Trial trial = TrialOf(recording);
    is_caught = meant ? trial.Breaks(*meant) : !trial.broken.empty();
    if (is_caught) options.deadline = {};
    return recording;
  });
  const CampaignPlan plan = {.model = &model, .build = {Profile::kFixed}};
  CampaignResult result;
  for (std::uint64_t block = 0; block < kMostBlocks && !is_caught; ++block)
    result.Add(SearchBlock(plan, options, block));
  const std::vector<const Finding*> findings = result.findings.InOrder();
  ASSERT_TRUE(is_caught && !findings.empty()) << "it survived " << result.runs << " runs";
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
