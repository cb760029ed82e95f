#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "reports/harm.h"
#include "reports/json_report.h"
#include "reports/report.h"
#include "reports/tally.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

RunResult With(Verdict verdict, std::vector<ExpectedRule> not_shown = {}) {
  return {.verdict = verdict, .not_shown = std::move(not_shown)};
}

Verdict Over(const std::vector<RunResult>& runs) {
  Tally tally;
  for (const RunResult& run : runs) tally.Add(run);
  return tally.verdict();
}

TEST(Tally, FailsOnAnyFailureAndIsVacuousOnlyIfEveryRunIs) {
  using enum Verdict;
  EXPECT_EQ(Over({With(kPass), With(kInconclusive), With(kFail)}), kFail);
  EXPECT_EQ(Over({With(kPass), With(kInconclusive)}), kInconclusive);
  EXPECT_EQ(Over({With(kVacuous), With(kPass)}), kPass);
  EXPECT_EQ(Over({With(kVacuous), With(kVacuous)}), kVacuous);
}

TEST(Tally, IsRedByDesignIfSomeRunShowsEachExpectedRule) {
  using enum Verdict;
  const ExpectedRule lost = {Rule::kPodLost, "x"};
  const ExpectedRule stuck = {Rule::kPreemptorStuck, "x"};
  EXPECT_EQ(Over({With(kUnexpectedPass, {lost}), With(kUnexpectedPass, {stuck})}), kRedByDesign);
  EXPECT_EQ(Over({With(kUnexpectedPass, {lost}), With(kUnexpectedPass, {lost, stuck})}), kUnexpectedPass);
}

RunResult FullResult() {
  return {.scenario = "a \"quoted\" <name>",
          .seed = 7,
          .fixes = {"YUNIKORN-3382"},
          .verdict = Verdict::kFail,
          .digest = 0xf00d,
          .violations =
              {{Rule::kPodLost, "lost", 1500ms, {"p-0"}, {"n-0"}, {"root.a"}, {"more"}, {{1s, "made"}}, true, "x"}},
          .not_checked = {Rule::kAskStarved},
          .not_shown = {{Rule::kDoubleCount, "y"}},
          .lacking = {"a fault"},
          .pods = {{"p-0", PodState::kRunning, "n-0"}, {"p-1", PodState::kPending, "", true}},
          .queues = {{"root.a", {{{"vcore", 9000}}, {}}}}};
}

TEST(JsonReport, HasThePublicFields) {
  std::ostringstream out;
  JsonReport report(out);
  report.AddRun(FullResult());
  report.Finish(false);
  const nlohmann::json json = nlohmann::json::parse(out.str());
  const nlohmann::json& run = json["runs"][0];
  EXPECT_EQ(json["version"], 1);
  EXPECT_EQ(run["scenario"], "a \"quoted\" <name>");
  EXPECT_EQ(run["digest"], "000000000000f00d");
  EXPECT_EQ(run["violations"][0]["oracle"], "P2");
  EXPECT_EQ(run["pods"]["p-0"], nlohmann::json({{"state", "running"}, {"node", "n-0"}}));
  EXPECT_EQ(run["queues"]["root.a"]["allocated"]["vcore"], 9000);
}

TEST(JsonReport, ReadsBackWhatItWrites) {
  EXPECT_EQ(RunToJson(RunFromJson(RunToJson(FullResult()))), RunToJson(FullResult()));
}

TEST(Harm, IsToldForEveryRule) {
  for (const RuleInfo& rule : kRuleTable) EXPECT_NE(HarmOf(rule.id).symptom, "") << rule.name;
}

TEST(HtmlPage, OpensWithATableOfNewFindingsAndThenTheWorst) {
  const auto finding = [](const char* name, Verdict verdict, Severity severity) {
    return Exhibit{
        .name = name, .verdict = verdict, .rule = Rule::kPodLost, .bug = {.title = name, .severity = severity}};
  };
  const std::string page = HtmlPage({.exhibits = {finding("known-minor", Verdict::kRedByDesign, Severity::kMinor),
                                                  finding("known-critical", Verdict::kRedByDesign, Severity::kCritical),
                                                  finding("new-minor", Verdict::kFail, Severity::kMinor)}});
  EXPECT_THAT(page,
              testing::ContainsRegex(
                  R"(<table>.*"#report-1">new-minor.*"#report-2">known-critical.*"#report-3">known-minor.*</table>)"));
  EXPECT_THAT(page, testing::HasSubstr(R"(<section id="report-3")"));
}

TEST(TerminalReport, TellsALiveUnexpectedPassWhichLineToAdd) {
  RunResult result = With(Verdict::kUnexpectedPass, {{Rule::kVictimNotDeleted, "YUNIKORN-3382"}});
  result.target = TargetKind::kLive;
  EXPECT_THAT(Explain(result), testing::HasSubstr("\n      - YUNIKORN-3382\n"));
}

TEST(TerminalReport, KeepsAFileNameOneWordOfTheReplayCommand) {
  EXPECT_EQ(ShellWord("dir/plain.yaml"), "dir/plain.yaml");
  EXPECT_EQ(ShellWord("it's $(here)"), "'it'\\''s $(here)'");
}

}  // namespace
}  // namespace ykchaos
