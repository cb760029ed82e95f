// run, check, judge and compare, as a user meets them.

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/text_file.h"
#include "harness/cli/out_folder.h"
#include "harness/cli/program_fixture.h"
#include "harness/scenario/bundled.h"
#include "harness/sim/simulate.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

using testing::HasSubstr;

TEST_F(Program, ShowsTheSuiteOnOneScreenAndCountsTheRest) {
  EXPECT_EQ(Shell("ykchaos run"), 0) << out_;
  EXPECT_THAT(out_, HasSubstr("\npass            control  (8 evictions"));
  EXPECT_THAT(out_, HasSubstr("victim-delete-failure  (breaks P1, P4: YUNIKORN-3382)"));
  EXPECT_LT(out_.find("P1 victim accounting"), out_.find("breaks P1"));
  const auto extra = std::ranges::count(BundledScenarioNames(), false, IsInChaosSuite);
  EXPECT_THAT(out_, HasSubstr("not shown: " + std::to_string(extra) + " scenarios"));
  EXPECT_THAT(out_, HasSubstr("ykchaos run --explain"));
  EXPECT_LE(std::ranges::count(out_, '\n'), 40);
  EXPECT_EQ(err_, "");

  EXPECT_EQ(Shell("ykchaos run --explain"), 0);
  EXPECT_THAT(out_,
              testing::AllOf(HasSubstr("FAULT pod.delete error strikes low-"), HasSubstr("run quota-panic --seed")));
}

TEST(Overview, ShowsAnUnexpectedVerdictInFull) {
  std::ostringstream out;
  TerminalReport report(out, false);
  report.BeginOverview("ykchaos", "");
  Tally tally;
  tally.Add({.scenario = "extra", .verdict = Verdict::kFail, .violations = {{Rule::kVictimNotDeleted, "it runs on"}}});
  report.AddScenario({tally, "", "the replay", true});
  EXPECT_THAT(out.str(),
              testing::AllOf(HasSubstr("fail            extra"), HasSubstr("it runs on"), HasSubstr("the replay")));
}

TEST_F(Program, GivesTheSameResultsWithOneJobOrTwo) {
  ASSERT_EQ(Shell("ykchaos run control all-faults --seed 010 --seeds 70 --jobs 1 --json"), 0);
  const std::string alone = out_;
  ASSERT_EQ(Shell("ykchaos run control all-faults --seed 010 --seeds 70 --jobs 2 --json"), 0);
  EXPECT_EQ(out_, alone);
  const nlohmann::json runs = nlohmann::json::parse(out_)["runs"];
  ASSERT_EQ(runs.size(), 140U);
  EXPECT_EQ(runs[71]["scenario"], "all-faults");
  EXPECT_EQ(runs[71]["seed"], 11);
}

TEST_F(Program, PrintsACommandThatReplaysAFailure) {
  ASSERT_EQ(
      Shell(
          "ykchaos generate --seeds 12 --out \"it's here\" >/dev/null; ykchaos run \"it's here\" --fix YUNIKORN-3382"),
      1);
  const std::size_t start = out_.find("\nfail ") + 1;
  const std::size_t replay = out_.find("Replay: ", start) + 8;
  const std::size_t end = out_.find('\n', replay);
  const std::string explanation = out_.substr(start, end - start);
  EXPECT_EQ(Shell(out_.substr(replay, end - replay)), 1);
  // Played alone, it also gets its reasons and figures.
  EXPECT_THAT(out_, testing::StartsWith(explanation.substr(0, explanation.find("    Replay: "))));
}

TEST_F(Program, TakesFixesFromTheCommandLineOrAProfile) {
  Write("mine.yaml", "fixes:\n- YUNIKORN-3382\n");
  for (const char* option : {"--fix YUNIKORN-3382", "--profile fixed", "--profile mine.yaml"}) {
    EXPECT_EQ(Shell(std::string("ykchaos run victim-delete-failure ") + option), 0);
    EXPECT_THAT(out_, testing::StartsWith("pass ")) << option;
  }
}

TEST_F(Program, ExitsWithTwoOnBadInputAndPrintsNoResult) {
  Write("bad.yaml", "name: x\nqueus: q.yaml\n");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"run control bad.yaml --json", "bad.yaml:2: unknown key 'queus'; did you mean 'queues'?"},
      {"run missing.yaml", "missing.yaml: cannot be read"},
      {"run contrl", "did you mean 'control'?"},
      {"run --fix YUNIKORN-338", "unknown fix"},
      {"run --profile fixd", "did you mean 'fixed'?"},
      {"run --seeds 0", "from 1 to"},
      {"run --repeat 2", "--target live"},
      {"run --target live", "--scheduler PATH"},
      {"run foreign-static --target live --scheduler /bin/true", "written for a scheduler with YUNIKORN-3533"},
      {"judge bad.yaml", "bad.yaml:1: is not a recording"},
      {"check /dev/zero", "larger than the limit of 16 MiB"}};
  for (const auto& [arguments, message] : cases) {
    EXPECT_EQ(Shell("ykchaos " + arguments), 2) << arguments;
    EXPECT_THAT(err_, HasSubstr(message));
    EXPECT_EQ(out_, "");
  }
}

TEST_F(Program, ChecksEveryFileEvenAfterABadOne) {
  Write("bad.yaml", "partitions:\n- queues:\n  - name: a.b\n");
  EXPECT_EQ(
      Shell("ykchaos check bad.yaml '" YKCHAOS_SOURCE_DIR "/configs' '" YKCHAOS_SOURCE_DIR "/scenarios/control.yaml'"),
      2);
  EXPECT_THAT(err_, HasSubstr("bad.yaml:3: the queue name 'a.b'"));
  EXPECT_THAT(out_,
              testing::AllOf(HasSubstr("a valid queue config of 3 queues"), HasSubstr("a valid scenario of 2 steps")));
}

TEST_F(Program, CannotJudgeWithoutItsProgramsOrItsOutput) {
  EXPECT_EQ(Shell("HOME=. XDG_CACHE_HOME= PATH= '" YKCHAOS_PROGRAM "' run control --target live --scheduler /bin/true"),
            125);
  EXPECT_THAT(err_, HasSubstr("run ci/install-live"));
  EXPECT_EQ(Shell("ykchaos run control >/dev/full"), 125);
  EXPECT_THAT(err_, HasSubstr("cannot write to standard output"));
}

TEST_F(Program, WritesWhatItHasWhenInterrupted) {
  EXPECT_EQ(Shell("ykchaos run control --seeds 100000000 --json >partial & "
                  "until grep -q digest partial; do sleep 0.01; done; kill -TERM $!; wait $!"),
            130);
  const nlohmann::json partial = nlohmann::json::parse(ReadTextFile(folder_ / "partial", std::size_t{1} << 30));
  EXPECT_EQ(partial["interrupted"], true);
  EXPECT_FALSE(partial["runs"].empty());
}

TEST_F(Program, KeepsRunsUnderSafeNewNamesAndJudgesThemAgain) {
  Scenario scenario = LoadBundledScenario("victim-delete-failure");
  scenario.name = "../escape";
  for (const std::uint64_t seed : {1, 2})
    OutFolder::AsItIs(folder_ / "kept").Keep(scenario, {seed, TargetKind::kLive}, {Simulate(scenario, {seed})});
  EXPECT_THAT(ReadTextFile(folder_ / "kept/___escape-run-2/calls.log"), HasSubstr("fails with status 500"));
  EXPECT_EQ(Shell("ykchaos judge kept"), 0);
  EXPECT_THAT(out_, HasSubstr("2 runs: 2 red-by-design"));
  EXPECT_EQ(Shell("ykchaos judge kept --fix YUNIKORN-3382"), 1);
  EXPECT_EQ(Shell("ykchaos compare --recordings kept --seeds 10"), 0);
  EXPECT_THAT(out_, HasSubstr("coverage 100.0%"));
  EXPECT_EQ(Shell("ykchaos compare --recordings kept --seeds 10 --profile fixed"), 1);
  EXPECT_THAT(out_, HasSubstr("they first part where"));
}

TEST_F(Program, DescribesItself) {
  EXPECT_EQ(Shell("ykchaos --version"), 0);
  EXPECT_THAT(out_, testing::MatchesRegex("ykchaos [0-9.]+\n"));
  EXPECT_EQ(Shell("ykchaos man"), 0);
  EXPECT_THAT(out_, testing::AllOf(HasSubstr(".TH YKCHAOS 1"), HasSubstr("anonymize")));
  EXPECT_EQ(Shell("ykchaos explor"), 2);
  EXPECT_THAT(err_, HasSubstr("did you mean 'explore'?"));
}

TEST_F(Program, CompletesCommandsAndOptionsInBash) {
  Write("complete", R"(source <(ykchaos completion bash)
    try() { COMP_WORDS=(ykchaos "$@"); COMP_CWORD=$#; _ykchaos ykchaos "${COMP_WORDS[$#]}" "${COMP_WORDS[$#-1]}"; echo "${COMPREPLY[@]}"; }
    try aud; try explore --que; try run --fix YUNIKORN-28)");
  EXPECT_EQ(Shell("bash complete"), 0) << err_;
  EXPECT_EQ(out_, "audit\n--queues\nYUNIKORN-2884\n");
}

TEST_F(Program, ColoursOnlyATerminalThatWantsIt) {
  if (Shell("script --version") != 0) GTEST_SKIP() << "script, of util-linux, is not installed";
  for (const auto& [command, is_coloured] :
       {std::pair("ykchaos run control", false),
        {"NO_COLOR= TERM=xterm script -qc 'ykchaos run control' /dev/null </dev/null", true},
        {"NO_COLOR=1 TERM=xterm script -qc 'ykchaos run control' /dev/null </dev/null", false}}) {
    Shell(command);
    EXPECT_THAT(out_, HasSubstr("8 evictions"));
    EXPECT_EQ(out_.find('\x1b') != std::string::npos, is_coloured) << command;
  }
}

}  // namespace
}  // namespace ykchaos
