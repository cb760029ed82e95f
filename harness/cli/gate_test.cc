#include <cstdlib>

#include <nlohmann/json.hpp>

#include "harness/cli/gate_report.h"
#include "harness/cli/program_fixture.h"
#include "harness/scenario/bundled.h"

namespace ykchaos {
namespace {

// A gate in which one scenario has one proved difference.
GateResult GateWith(Ruling ruling, const Trait& trait) {
  GateResult result = {.cases = std::vector<GateCase>(1)};
  result.cases[0].scenario = LoadBundledScenario("control");
  result.cases[0].proved = {{.gap = {trait, 1, 0}, .agreeing = 20}};
  result.cases[0].ruling = ruling;
  return result;
}

TEST(GateReport, FailsOnAChangeOnlyIfAskedAndNeverOnWhatIsAccepted) {
  const GateResult worse = GateWith(Ruling::kWorse, {Aspect::kBrokenRules, "pod-lost", "pod-lost"});
  const GateResult changed = GateWith(Ruling::kChanged, {Aspect::kNodes, "booked", "the core places low-0 on node-1"});
  const auto verdict = [](const GateResult& result, bool fails_on_change, std::optional<std::string> accepted) {
    const GateEntry entry = {.played = result.cases.data(), .accepted = std::move(accepted)};
    return GateReport({.result = result, .entries = {entry}, .fails_on_change = fails_on_change}).verdict;
  };
  EXPECT_EQ(verdict(worse, false, {}), Verdict::kFail);
  EXPECT_EQ(verdict(worse, false, "meant"), Verdict::kPass);
  EXPECT_EQ(verdict(changed, false, {}), Verdict::kPass);
  EXPECT_EQ(verdict(changed, true, {}), Verdict::kFail);
  EXPECT_EQ(verdict(changed, true, "meant"), Verdict::kPass);
  EXPECT_THAT(FindingNames(worse.cases[0]), testing::ElementsAre("pod-lost"));
  EXPECT_THAT(FindingNames(changed.cases[0]), testing::ElementsAre("changed-nodes"));
}

TEST(GateReport, NamesTheFunctionsNeverEnteredAndDoesNotPassWhenNothingWasPlayed) {
  const GateResult result = {.cases = std::vector<GateCase>(3)};
  const GateOutcome outcome = {.result = result,
                               .coverage = {{"yunikorn-core/pkg/scheduler/objects/queue.go", 10, 4, {"Queue.Remove"}}}};
  const Report report = GateReport(outcome);
  EXPECT_EQ(report.verdict, Verdict::kInconclusive);
  EXPECT_EQ(nlohmann::json::parse(GateJson(outcome))["verdict"], "inconclusive");
  EXPECT_THAT(GateText(outcome, report), testing::HasSubstr("objects/queue.go: Queue.Remove"));
}

TEST_F(Program, RefusesTheGatesOptionsWhereTheyMakeNoSense) {
  for (const std::string options :
       {"--time 1m", "--base b --fail-on better", "--base b --time 0s", "--base b --time 5"}) {
    EXPECT_EQ(Shell("ykchaos compare control --scheduler a " + options), 2) << options;
    EXPECT_THAT(err_, testing::ContainsRegex("--time|--fail-on"));
  }
}

TEST_F(Program, GatesYuniKornAgainstItself) {
  if (std::getenv("YUNIKORN_BIN") == nullptr) GTEST_SKIP() << "YUNIKORN_BIN is not set";
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(Shell(R"(ykchaos compare gang-fits --scheduler "$YUNIKORN_BIN" --base "$YUNIKORN_BIN" --out results)"), 0)
        << err_;
    EXPECT_THAT(out_, testing::EndsWith("1 scenario: 1 same\n"));
  }
  EXPECT_TRUE(std::filesystem::exists(folder_ / "results/base/gang-fits-run/recording.json"));
}

}  // namespace
}  // namespace ykchaos
