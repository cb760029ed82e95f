// Holds the model and the oracles to runs of the real YuniKorn 1.9.0. README.md says how to record them again.
#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include <gmock/gmock.h>

#include "core/base/text_file.h"
#include "harness/recording/recording_file.h"
#include "harness/search/compare/agreement.h"
#include "harness/sim/simulator.h"
#include "oracles/judge.h"

namespace ykchaos {
namespace {

using Rules = std::set<Rule>;

// The rules that the binary breaks in each recording. In those that are not listed it breaks none.
Rules StatedViolations(const std::string& name) {
  const std::map<std::string, Rules> stated = {
      {"bind-failure", {Rule::kPodLost, Rule::kNodeWithoutBind}},
      {"node-flap", {Rule::kAllocationMissing, Rule::kAskStarved}},
      {"placeholder-delete-failure", {Rule::kMemberWaitsBesidePlaceholder}},
      {"priority-fence", {Rule::kAskStarved}},
      {"quota-takes-driver", {Rule::kProtectedVictimFirst}},
      {"required-node-idle-room", {Rule::kNeedlessVictim}},
      {"reservation-shields-node", {Rule::kAskStarved}},
      {"three-victims-needed", {Rule::kPreemptorStuck, Rule::kTooFewVictims}},
      {"victim-below-guarantee", {Rule::kVictimBelowGuarantee}},
      {"victim-delete-failure", {Rule::kVictimNotDeleted, Rule::kPreemptingNotZero, Rule::kPreemptorStuck}},
  };
  return stated.contains(name) ? stated.at(name) : Rules();
}

std::set<std::string> NamesIn(const std::string& folder) {
  std::set<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(RECORDED_DIR "/" + folder))
    names.insert(file.path().stem().string());
  return names;
}

class Recorded : public testing::TestWithParam<std::string> {
 protected:
  Rules BrokenRules() const {
    Rules rules;
    for (const Violation& violation : Judge(run_.recording.history, run_.recording.snapshot).violations)
      rules.insert(violation.rule);
    return rules;
  }

  const std::string file_ = RECORDED_DIR "/recordings/" + GetParam() + ".json";
  StoredRun run_ = RecordingFromJson(ReadTextFile(file_), file_);
};

TEST_P(Recorded, TheModelGivesTheOutcomeOfTheBinary) {
  ASSERT_EQ(run_.label.target, TargetKind::kLive);
  const Agreement agreement = MeasureAgreement(kSimulator, {&run_, 1}, {}, 20);
  EXPECT_EQ(agreement.coverage, 1) << testing::PrintToString(agreement.differences);
  EXPECT_THAT(agreement.rules_only_real, testing::IsEmpty());
}

TEST_P(Recorded, TheOraclesFindTheStatedViolations) { EXPECT_EQ(BrokenRules(), StatedViolations(GetParam())); }

TEST_P(Recorded, WithoutTheStateDumpTheyFindThoseThatDoNotNeedIt) {
  Rules expected = StatedViolations(GetParam());
  std::erase_if(expected,
                [](Rule rule) { return InfoOf(rule).needs_rest && InfoOf(rule).evidence == RestEvidence::kBooks; });
  run_.recording.snapshot.scheduler.reset();
  EXPECT_EQ(BrokenRules(), expected);
}

INSTANTIATE_TEST_SUITE_P(Live, Recorded, testing::ValuesIn(NamesIn("recordings")), [](const auto& test) {
  std::string name = test.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(Recordings, CoverEveryScenarioOfThisFolder) {
  EXPECT_THAT(NamesIn("recordings"), testing::IsSupersetOf(NamesIn("scenarios")));
}

}  // namespace
}  // namespace ykchaos
