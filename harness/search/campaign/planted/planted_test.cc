// Each bug is planted in `fixed`, alone, and the search must come upon it from nothing.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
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
  std::vector<Rule> caught_by;
  SearchOptions options;
  // A run catches the bug if it breaks a rule that it keeps without the bug. The block ends with the first such run.
  const FakeTarget model(TargetKind::kSim, [&](const Scenario& scenario, std::uint64_t seed, FixSet fixes) {
    Recording recording = Simulate(scenario, {seed, fixes});
    if (!caught_by.empty()) return recording;
    std::vector<Rule> broken = TrialOf(recording).broken;
    if (broken.empty()) return recording;
    const std::optional<Bug> bug = std::exchange(planted_bug, std::nullopt);
    const Trial without = TrialOf(Simulate(scenario, {seed, fixes}));
    planted_bug = bug;
    std::erase_if(broken, [&](Rule rule) { return without.Breaks(rule) || rule != meant.value_or(rule); });
    caught_by = std::move(broken);
    if (!caught_by.empty()) options.deadline = {};
    return recording;
  });
  const CampaignPlan plan = {.model = &model, .build = {Profile::kFixed}};
  CampaignResult result;
  for (std::uint64_t block = 0; block < kMostBlocks && caught_by.empty(); ++block)
    result.Add(SearchBlock(plan, options, block));
  planted_bug.reset();
  ASSERT_FALSE(caught_by.empty()) << "it survived " << result.runs << " runs";
  EXPECT_FALSE(result.findings.InOrder().empty());
  std::cout << "caught " << GetParam() << " within " << result.runs << " runs by " << kRules[caught_by.front()] << '\n';
}

INSTANTIATE_TEST_SUITE_P(Each, PlantedBug, testing::ValuesIn(kBugs.names), [](const auto& bug) {
  std::string name(bug.param);
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace ykchaos
