// explore, shrink and merge, and the reports, as a user meets them.
#include <unistd.h>

#include <algorithm>
#include <string>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "harness/cli/program_fixture.h"
#include "harness/scenario/bundled.h"
#include "harness/sim/simulate.h"
#include "harness/verdict/conclusion.h"
#include "reports/chart.h"

namespace ykchaos {
namespace {

using testing::HasSubstr;

TEST_F(Program, ExploresAndCallsNoShippedDefectNew) {
  ASSERT_EQ(Shell("ykchaos explore --runs 15 --json --out first"), 0) << err_;
  const nlohmann::json findings = nlohmann::json::parse(out_)["findings"];
  ASSERT_FALSE(findings.empty());
  for (const nlohmann::json& finding : findings) {
    const std::string name = finding["name"];
    EXPECT_EQ(Shell("ykchaos run first/findings/" + name + ".yaml"), 1);
    EXPECT_THAT(out_, HasSubstr(finding["rule"].get<std::string>()));
    EXPECT_THAT(Read("first/bugs/" + name + ".md"), HasSubstr("On the real binary: not tried"));
  }
  EXPECT_EQ(Shell("ykchaos explore --runs 15 --known first/known.yaml --out second"), 0);
}

TEST_F(Program, SearchesABinaryAndKeepsItsCorpus) {
  if (std::getenv("YUNIKORN_BIN") == nullptr) GTEST_SKIP() << "YUNIKORN_BIN is not set";
  const auto runs_of_a_night = [&](const std::string& length) {
    // So few runs may well be vacuous, so the exit status says nothing.
    Shell(R"(ykchaos explore --scheduler "$YUNIKORN_BIN" --jobs 1 --corpus kept --json --out o )" + length);
    const nlohmann::json campaign = nlohmann::json::parse(out_);
    EXPECT_EQ(campaign["inconclusiveLive"]["count"], 0) << out_;
    return campaign["liveRuns"].get<int>();
  };
  const int without_corpus = runs_of_a_night("--runs 3 --fresh 0");
  EXPECT_GE(runs_of_a_night("--runs 3"), without_corpus + 3);
  EXPECT_GT(runs_of_a_night("--runs 3 --fresh 0"), without_corpus);
}

TEST_F(Program, MergesShardsCountedFromOneAndMissesNone) {
  ASSERT_EQ(Shell("for i in 1 2; do ykchaos explore --profile fixed --runs 30 --shard $i/2 --out $i || exit; done"), 0);
  EXPECT_EQ(Shell("ykchaos merge 2 --out merged"), 2);
  EXPECT_THAT(err_, HasSubstr("missing: 1/2"));
  EXPECT_EQ(Shell("ykchaos merge 1 2 --out merged && ykchaos explore --profile fixed --runs 30 --out whole && diff -r "
                  "merged whole"),
            0)
      << out_;
}

TEST_F(Program, WritesWhatACampaignFoundWhenItIsStopped) {
  EXPECT_EQ(Shell("ykchaos explore --profile fixed --time 1h --out o & until [ -d o ]; do sleep 0.01; done; sleep 0.5; "
                  "kill -TERM $!; wait $!"),
            130);
  const nlohmann::json campaign = nlohmann::json::parse(Read("o/campaign.json"));
  EXPECT_EQ(campaign["interrupted"], true);
  EXPECT_EQ(campaign["verdict"], "inconclusive");
  EXPECT_GT(campaign["runs"], 0);
}

std::string TwoTenants(const std::string& second) {
  return R"(partitions:
- queues:
  - name: root
    submitacl: '*'
    queues:
    - {name: web, resources: {guaranteed: {vcore: 96, memory: 384Gi}}}
    - name: lab
      )" +
         second + "\n";
}

TEST_F(Program, PassesASoundConfigWhateverTheSearchFinds) {
  Write("q.yaml", TwoTenants("resources: {guaranteed: {vcore: 32, memory: 128Gi}}"));
  ASSERT_EQ(Shell("ykchaos explore --queues q.yaml --runs 30 --json --out o"), 0) << out_;
  const nlohmann::json campaign = nlohmann::json::parse(out_);
  EXPECT_FALSE(campaign["findings"].empty());
  EXPECT_TRUE(campaign["guarantees"].empty());
  EXPECT_THAT(Read("o/junit.xml"), HasSubstr("failures=\"0\""));
  EXPECT_EQ(Shell("ykchaos run o/examples/*.yaml"), 0);
  EXPECT_THAT(out_, testing::ContainsRegex("claim-... [0-9]+ running;.* deleted"));
}

TEST_F(Program, FailsAConfigThatDefeatsAGuaranteeUntilThatIsAccepted) {
  Write("q.yaml", TwoTenants("properties: {priority.offset: '10'}"));
  EXPECT_EQ(Shell("ykchaos check q.yaml"), 0);
  EXPECT_THAT(err_, HasSubstr("q.yaml:8: root.web can be denied its guarantee"));
  EXPECT_EQ(Shell("ykchaos explore --queues q.yaml --out o"), 1);
  EXPECT_THAT(out_, HasSubstr("q.yaml:8: priority.offset: 10 on root.lab"));
  EXPECT_THAT(Read("o/junit.xml"), HasSubstr("failures=\"1\""));
  EXPECT_EQ(Shell("ykchaos explore --queues q.yaml --known o --out again"), 0);
  Write("q.yaml", TwoTenants("properties: {preemption.policy: disabled}"));
  EXPECT_EQ(Shell("ykchaos explore --queues q.yaml --known o --out changed"), 1);
}

TEST_F(Program, MergesTheVerdictOnAConfig) {
  Write("q.yaml", TwoTenants("properties: {priority.offset: '10'}"));
  Shell("for i in 1 2; do ykchaos explore --queues q.yaml --runs 5 --shard $i/2 --out $i; done");
  EXPECT_EQ(Shell("ykchaos explore --queues q.yaml --runs 5 --out whole; ykchaos merge 1 2 --out merged"), 1);
  EXPECT_EQ(Shell("diff -r merged whole"), 0) << out_;

  // As 0.2.0 stored it: with the cases that its search found, and no verdict on the config.
  nlohmann::json old = nlohmann::json::parse(Read("whole/campaign.json"));
  old.erase("config");
  Write("old.json", old.dump());
  EXPECT_EQ(Shell("ykchaos merge old.json --out old"), 1);
  EXPECT_THAT(out_, HasSubstr("Cause: priority.offset: 10 on root.lab"));
  EXPECT_EQ(Read("old/examples/searched-denied-root-web.yaml"), old["guarantees"][0]["scenario"].get<std::string>());
}

TEST_F(Program, ShrinksAFileOrSaysThatItDoesNotFail) {
  ASSERT_EQ(Shell("ykchaos shrink idle-room-ignored -o small.yaml && ykchaos run small.yaml"), 0) << err_;
  EXPECT_THAT(out_, testing::StartsWith("red-by-design"));
  EXPECT_EQ(Shell("ykchaos shrink control --seed 3"), 2);
  EXPECT_THAT(err_, HasSubstr("nothing to shrink"));
}

constexpr const char* kHostileScenario = R"(
name: "<b>x</b> ``` | & \"y\""
description: "</pre><script>document.title='owned'</script>\x01 ]]>"
queues: {partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: a}]}]}]}
nodes: [{name: "<i>n</i>", cpu: 1}]
steps: [{at: 0s, submit: {name: "<img src=x>'```", queue: root.a, cpu: 1}}]
faults: [{point: pod.bind, times: 1}]
settle: 10s
)";

TEST_F(Program, KeepsNamesAsTextInEveryReport) {
  Write("hostile.yaml", kHostileScenario);
  ASSERT_EQ(Shell("ykchaos run hostile.yaml control --out o"), 1) << err_;
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_string(Read("o/junit.xml").c_str()));
  EXPECT_STREQ(junit.select_node("//testcase[failure]/@name").attribute().value(), "<b>x</b> ``` | & \"y\"");
  EXPECT_EQ(junit.child("testsuites").attribute("tests").as_int(), 2);
  EXPECT_THAT(Read("o/junit.xml"), testing::Not(HasSubstr("&#01;")));
  EXPECT_THAT(Read("o/summary.md"), HasSubstr(R"(| fail | \<b\>x\</b\> \`\`\` \| \& "y" |)"));
  EXPECT_EQ(Shell("cat o/bugs/*.md"), 0);
  EXPECT_THAT(out_, HasSubstr("````yaml\n"));
}

TEST_F(Program, WritesAPageThatChromiumShows) {
  if (Shell("command -v chromium") != 0) GTEST_SKIP() << "chromium is not installed";
  Write("hostile.yaml", kHostileScenario);
  Shell("ykchaos run hostile.yaml victim-delete-failure --out o");
  ASSERT_EQ(Shell(std::string("HOME=$PWD chromium --headless --disable-gpu --disable-quic --no-first-run "
                              "--disable-background-networking --disable-component-update "
                              "--disable-sync --user-data-dir=profile --dump-dom o/report.html") +
                  (geteuid() == 0 ? " --no-sandbox" : "")),
            0)
      << err_;
  // What the browser took for an element it writes with a bare <, and what it took for text with &lt;.
  for (const char* element : {"<script", "<img", "<b>x", "<i>n"}) EXPECT_THAT(out_, testing::Not(HasSubstr(element)));
  for (const char* part :
       {"&lt;img src=x&gt;", "class=\"line belief\"", "class=\"line guarantee\"", "class=\"fault\"", "class=\"mark\"",
        "class=\"eviction\"", "victim-not-deleted (P1: victim accounting), from 8.163s", ">node-3<"}) {
    EXPECT_THAT(out_, HasSubstr(part));
  }
}

TEST(Chart, ShowsTheCoreForgettingPodsThatRunOn) {
  const Scenario scenario = LoadBundledScenario("node-flap");
  const Recording recording = Simulate(scenario, {});
  const Chart chart = ChartOf(recording.history, Conclude(scenario, {}, recording));
  const auto low = std::ranges::find(chart.queues, "root.low", &QueueUsage::queue);
  ASSERT_NE(low, chart.queues.end());
  EXPECT_EQ(low->truth.back().second, 16 * kCpu);
  EXPECT_EQ(low->belief.back().second, 0);
  EXPECT_EQ(low->guarantee.back().second, 4 * kCpu);
  EXPECT_EQ(chart.lanes.back().bars.size(), 4U);
  EXPECT_EQ(chart.lanes.back().gaps.size(), 2U);
}

}  // namespace
}  // namespace ykchaos
