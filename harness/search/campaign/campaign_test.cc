#include "harness/search/campaign/campaign.h"

#include <unistd.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "core/base/text_file.h"
#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/search/campaign/campaign_file.h"
#include "harness/search/campaign/campaign_report.h"
#include "harness/search/campaign/known_findings.h"
#include "harness/search/campaign/search.h"
#include "harness/search/shrink/test_targets.h"
#include "harness/sim/simulator.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Every fix but these, so that there is little to shrink.
Build AllBut(FixSet defects) { return {Profile::kRelease, FixesOf(Profile::kFixed) - defects}; }

CampaignPlan SmallPlan(const Build& build, std::uint64_t runs, const Target& model = kSimulator) {
  return {.model = &model, .build = build, .runs = runs, .runs_per_block = 40};
}

std::vector<std::string> NamesOf(const CampaignResult& result) {
  std::vector<std::string> names;
  for (const Finding* finding : result.findings.InOrder()) names.push_back(finding->cause.Name());
  return names;
}

Finding FindingOf(const char* bundled, Rule rule) {
  return MakeFinding(kSimulator, LoadBundledScenario(bundled), {}, {rule}, false);
}

TEST(Campaign, FindsTheSameInShardsAsInOne) {
  CampaignPlan plan = SmallPlan(AllBut({Fix::kKeepPodsOfRemovedNode}), 150);
  const Campaign whole = {plan, Search(plan, {.jobs = 1})};
  EXPECT_THAT(NamesOf(whole.result), ElementsAre(HasSubstr("YUNIKORN-3375")));
  std::vector<std::pair<std::string, Campaign>> shards;
  for (const std::uint64_t index : {2, 0, 1}) {
    plan.shard = {index, 3};
    shards.emplace_back(std::to_string(index),
                        CampaignFromJson(CampaignToJson({plan, Search(plan, {.jobs = 2})}), "shard", kSimulator));
  }
  EXPECT_EQ(CampaignToJson(MergeShards(shards)), CampaignToJson(whole));

  const auto refusal = [&](const char* message) {
    EXPECT_THAT([&] { MergeShards(shards); }, testing::ThrowsMessage<InputError>(HasSubstr(message)));
  };
  shards[2].second.plan.seed = 2;
  refusal("is of another campaign");
  shards[2] = shards[1];
  refusal("is the same shard as");
  shards.pop_back();
  refusal("missing: 1/3");
}

TEST(Campaign, NamesTheSeedThatKillsAWorkerAndLosesNoOtherRun) {
  const std::uint64_t fatal = SeedOfRun(CampaignPlan().seed, 55);
  const FakeTarget mortal(TargetKind::kSim, [&](const Scenario& scenario, std::uint64_t seed, FixSet fixes) {
    if (seed == fatal) _exit(1);
    return Simulate(scenario, {seed, fixes});
  });
  const CampaignPlan plan = SmallPlan({Profile::kFixed}, 80, mortal);
  const Campaign campaign = {plan, Search(plan, {.jobs = 2})};
  EXPECT_EQ(campaign.result.runs, 80U);
  ASSERT_EQ(campaign.result.own_faults.count, 1U);
  const Incident& crash = *campaign.result.own_faults.kept.begin();
  EXPECT_THAT(crash.message, HasSubstr(std::to_string(fatal)));
  EXPECT_EQ(ParseScenario(crash.scenario).seed, fatal);
  EXPECT_EQ(VerdictOf(campaign), Verdict::kInconclusive);
}

TEST(Campaign, NoticesASimulatorThatDoesNotRepeatItself) {
  std::uint64_t calls = 0;
  const FakeTarget restless(TargetKind::kSim, [&](const Scenario& scenario, std::uint64_t /*seed*/, FixSet fixes) {
    return Simulate(scenario, {++calls, fixes});
  });
  const CampaignResult result = SearchBlock(SmallPlan({Profile::kFixed}, 1, restless), {}, 0);
  ASSERT_EQ(result.own_faults.count, 1U);
  EXPECT_THAT(result.own_faults.kept.begin()->message, HasSubstr("another history"));
}

TEST(Campaign, IsVacuousIfItHardlyPreempts) {
  EXPECT_EQ(VerdictOf({.result = {.runs = 100, .preempting = 9}}), Verdict::kVacuous);
  EXPECT_EQ(VerdictOf({.result = {.runs = 100, .preempting = 10}}), Verdict::kPass);
}

TEST(Findings, AreOneForEachDefect) {
  CampaignResult result;
  result.findings.Add(FindingOf("idle-room-ignored", Rule::kAskStarved));
  result.findings.Add(FindingOf("victim-larger-than-guarantee", Rule::kAskStarved));
  result.findings.Add(FindingOf("placeholder-delete-failure", Rule::kMemberWaitsBesidePlaceholder));
  Finding commonest = FindingOf("victim-delete-failure", Rule::kPreemptorStuck);
  commonest.first_run = 1;
  result.findings.Add(commonest);
  result.findings.Add({{.rule = Rule::kDoubleCount}, commonest.scenario});
  EXPECT_THAT(NamesOf(result), ElementsAre("double-count-unexplained", "victim-not-deleted-YUNIKORN-3382",
                                           "ask-starved-YUNIKORN-3449", "ask-starved-search-all-victim-sets"));
  EXPECT_EQ(result.findings.OtherSymptoms(*result.findings.InOrder()[1]).size(), 1U);
}

TEST(KnownFindings, LeaveACampaignRedOnlyForSomethingNew) {
  Campaign campaign = {.result = {.runs = 1, .preempting = 1}};
  Finding finding = FindingOf("idle-room-ignored", Rule::kAskStarved);
  campaign.result.findings.Add(finding);
  EXPECT_EQ(VerdictOf(campaign), Verdict::kRedByDesign);
  finding.cause = {.only_live = true, .rule = Rule::kAskStarved};
  campaign.result.findings.Add(finding);
  EXPECT_EQ(VerdictOf(campaign), Verdict::kFail);
  campaign.accepted =
      ReadKnownFindings("findings: [{rule: ask-starved, cure: search-all-victim-sets}, {rule: ask-starved}]", "known");
  EXPECT_EQ(VerdictOf(campaign), Verdict::kFail);
  campaign.accepted = ReadKnownFindings(KnownFindingsText(KnownAfter(campaign)), "known");
  EXPECT_EQ(VerdictOf(campaign), Verdict::kRedByDesign);
  EXPECT_EQ(NoLongerFound(campaign).size(), 2U);
}

TEST(KnownFindings, HideNothingOnAReleaseThatFixedThem) {
  const Cause cause = {.only_live = true, .rule = Rule::kDoubleCount};
  KnownFindings known = ReadKnownFindings(
      "defects: [{id: OURS-1, title: Counted twice, fixedIn: 1.10.0, findings: double-count-*}]", "known");
  known.release = "1.9.0";
  EXPECT_TRUE(IsKnown(cause, known));
  EXPECT_FALSE(IsKnown({.only_live = true, .rule = Rule::kUnknownNode}, known));
  known.release = "1.10.0";
  EXPECT_FALSE(IsKnown(cause, known));
}

}  // namespace
}  // namespace ykchaos
