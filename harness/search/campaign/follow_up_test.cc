#include "harness/search/campaign/follow_up.h"

#include <gmock/gmock.h>

#include "harness/recording/recording_file.h"
#include "harness/scenario/bundled.h"
#include "harness/search/campaign/campaign_file.h"
#include "harness/search/campaign/campaign_report.h"
#include "harness/search/campaign/known_findings.h"
#include "harness/search/shrink/test_targets.h"
#include "harness/sim/simulate.h"
#include "harness/sim/simulator.h"

namespace ykchaos {
namespace {

// The simulator stands in for a binary that has these fixes.
FakeTarget BuildWith(FixSet fixes) {
  return {TargetKind::kVirtual, [fixes](const Scenario& scenario, std::uint64_t seed, FixSet /*declared*/) {
            return Simulate(scenario, {seed, fixes});
          }};
}

// The binary has shown YUNIKORN-3449. With no cure, the campaign takes it for something that only the binary does.
Campaign StarvedOnBinary(FixSet cure) {
  Campaign campaign = {{&kSimulator}, {.runs = 1, .preempting = 1}};
  const Scenario scenario = LoadBundledScenario("idle-room-ignored");
  campaign.result.findings.Add(
      {.cause = {cure.empty(), cure, Rule::kAskStarved},
       .scenario = scenario,
       .confirmation = {1, 1},
       .recording = RecordingToJson(scenario, {1, TargetKind::kVirtual}, Simulate(scenario, {1}))});
  return campaign;
}

Exhibit AsStored(const Campaign& campaign) {
  return ReportOn(CampaignFromJson(CampaignToJson(campaign), "stored", kSimulator)).exhibits.at(0);
}

TEST(FollowUp, CallsAFindingNewOnlyIfTheBaseLacksIt) {
  Campaign campaign = StarvedOnBinary({});
  CompareWithBase(campaign, BuildWith({}), BuildWith({Fix::kCountIdleRoom}), 1);
  EXPECT_EQ(VerdictOf(campaign), Verdict::kFail);
  CompareWithBase(campaign, BuildWith({}), BuildWith({}), 1);
  EXPECT_EQ(VerdictOf(campaign), Verdict::kRedByDesign);
  EXPECT_THAT(AsStored(campaign).status, testing::StartsWith("in base"));
}

TEST(FollowUp, FailsForAKnownDefectThatTheBaseHadFixed) {
  Campaign campaign = StarvedOnBinary({Fix::kCountIdleRoom});
  EXPECT_EQ(VerdictOf(campaign), Verdict::kRedByDesign);
  CompareWithBase(campaign, BuildWith({}), BuildWith({Fix::kCountIdleRoom}), 1);
  EXPECT_EQ(VerdictOf(campaign), Verdict::kFail);
  EXPECT_THAT(AsStored(campaign).status, testing::StartsWith("back"));
  campaign.accepted = ReadKnownFindings("findings: [{finding: ask-starved-*, reason: We took the fix out.}]", "known");
  EXPECT_EQ(VerdictOf(campaign), Verdict::kRedByDesign);
  EXPECT_THAT(AsStored(campaign).notes, testing::Contains("It is accepted: We took the fix out."));
}

TEST(FollowUp, GivesANewFindingATitleAndItsConditions) {
  Campaign campaign = StarvedOnBinary({});
  const FakeTarget binary = BuildWith({});
  InvestigateNewFindings(campaign, {binary}, 1, Deadline::max());
  const std::string report = BugReport(AsStored(campaign));
  EXPECT_THAT(report, testing::StartsWith("# An ask within its guarantee never preempts"));
  EXPECT_THAT(report, testing::HasSubstr("\n- the guarantee of root."));
  EXPECT_THAT(report, testing::HasSubstr("CAUSE: the submit of"));
}

}  // namespace
}  // namespace ykchaos
