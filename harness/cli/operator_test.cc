// check, explore --queues, audit and import, as an operator meets them.
#include <filesystem>
#include <string>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/text_file.h"
#include "harness/cli/program_fixture.h"

namespace ykchaos {
namespace {

using testing::HasSubstr;

class Operator : public Program {
 protected:
  Operator() { std::filesystem::copy(YKCHAOS_SOURCE_DIR "/examples/operator", folder_); }
};

TEST_F(Operator, ReadsStandardInput) {
  EXPECT_EQ(Shell("ykchaos check - <values.yaml"), 0);
  EXPECT_THAT(out_, HasSubstr("with 3 warnings"));
  EXPECT_EQ(Shell("ykchaos audit - --pods pods.json --json <dump.json"), 1);
  const nlohmann::json audit = nlohmann::json::parse(out_);
  EXPECT_EQ(audit["violations"][0]["knownBug"], "YUNIKORN-3382");
  EXPECT_EQ(audit["pending"].size(), 2U);
}

TEST_F(Operator, GatesAChangeOfConfig) {
  EXPECT_EQ(Shell("ykchaos diff values.yaml - <values.yaml"), 0);
  EXPECT_EQ(Shell("ykchaos diff values.yaml proposed.yaml --json"), 1);
  EXPECT_EQ(nlohmann::json::parse(out_)["verdict"], "worse");
  EXPECT_EQ(Shell("ykchaos diff values.yaml job.yaml"), 2);
}

TEST_F(Operator, SearchesWithTheSizesOfADump) {
  EXPECT_EQ(Shell("ykchaos explore --queues values.yaml --dump dump.json --runs 60 --out o"), 1) << err_;
  EXPECT_EQ(Shell("grep -h -A1 '^nodes:' o/findings/*.yaml | grep -v nodes: | grep -c 'cpu: 2, memory: 8Gi'"), 0);
  EXPECT_EQ(Shell("grep -h -A1 '^nodes:' o/findings/*.yaml | grep '{' | grep -v 'cpu: 2, memory: 8Gi'"), 1) << out_;
  EXPECT_EQ(Shell("ykchaos merge o --out merged"), 1) << err_;
  EXPECT_EQ(nlohmann::json::parse(Read("merged/campaign.json"))["sizes"]["nodes"][0]["vcore"], 2000);
}

TEST_F(Operator, IsToldThatAMaxOfOnlyZerosIsIgnored) {
  const auto write = [&](const std::string& max) {
    Write("q.yaml",
          "partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: ml, resources: {guaranteed: {a.io/gpu: "
          "2}}}, "
          "{name: etl, properties: {preemption.policy: disabled}, resources: {max: {" +
              max + "}}}]}]}]\n");
  };
  write("a.io/gpu: 0");
  EXPECT_EQ(Shell("ykchaos check q.yaml && ykchaos explore --queues q.yaml --out o"), 1);
  EXPECT_THAT(err_, HasSubstr("ignores the max of root.etl"));
  EXPECT_THAT(out_, HasSubstr("ignores the max of root.etl"));
  write("a.io/gpu: 0, vcore: 8");
  EXPECT_EQ(Shell("ykchaos check q.yaml && ykchaos explore --queues q.yaml --out o"), 0) << out_;
  EXPECT_THAT(out_ + err_, testing::Not(HasSubstr("ignores the max")));
}

TEST_F(Operator, IsToldOfTooManyQueuesToJudge) {
  std::string config = "partitions:\n- queues:\n  - name: root\n    queues:\n";
  for (int i = 0; i <= 3'000; ++i) config += "    - name: q" + std::to_string(10'000 + i) + "\n";
  Write("q.yaml", config);
  EXPECT_EQ(Shell("ykchaos explore --queues q.yaml --out o"), 2);
  EXPECT_THAT(err_, HasSubstr("at most 3000"));
  EXPECT_EQ(Shell("ykchaos check q.yaml"), 0);
  EXPECT_THAT(err_, HasSubstr("at most 3000"));
}

TEST_F(Operator, MayRepeatAKeyInHelmValuesAndNotInAScenario) {
  EXPECT_EQ(Shell("printf 'replicaCount: 1\\nreplicaCount: 2\\n' >>values.yaml && ykchaos check values.yaml"), 0);
  EXPECT_THAT(err_, HasSubstr("the last value counts"));
  EXPECT_EQ(Shell("echo 'nodes: []' >>busy-night.yaml && ykchaos check busy-night.yaml"), 2);
  EXPECT_THAT(err_, HasSubstr("'nodes' is already given"));
}

TEST_F(Operator, GetsFindingsWithSizesThatExist) {
  Write(
      "q.yaml",
      "partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: a, resources: {guaranteed: {vcore: 9000}}}, "
      "{name: b, resources: {guaranteed: {vcore: 400}}}]}]}]\n");
  ASSERT_EQ(Shell("ykchaos explore --queues q.yaml --runs 12 --out o && cat o/findings/*.yaml"), 0) << err_;
  EXPECT_THAT(out_, HasSubstr("submit:"));
  EXPECT_THAT(out_, testing::Not(testing::ContainsRegex("submit:[^}]*cpu: [0-9]{4,}[^0-9m]")));
}

TEST_F(Operator, GetsStatusZeroForAMereSuspicion) {
  EXPECT_EQ(Shell("ykchaos audit dump.json"), 0);
  EXPECT_THAT(out_, HasSubstr("0 violations, 3 suspected"));
}

TEST_F(Operator, GetsTheSameAuditOfFilesThatPowerShellSaved) {
  ASSERT_EQ(Shell("ykchaos audit dump.json --pods pods.json --json"), 1);
  const std::string plain = out_;
  // JSON is YAML's flow style, so only the top level has to change.
  std::string yaml = "apiVersion: v1\r\nitems:\r\n";
  const nlohmann::json list = nlohmann::json::parse(ReadTextFile(folder_ / "pods.json"));
  for (const nlohmann::json& pod : list["items"]) yaml += "- " + pod.dump() + "\r\n";
  Write("pods.yaml", yaml);
  ASSERT_EQ(Shell("for f in dump.json pods.json pods.yaml; do iconv -f utf-8 -t utf-16 $f >16-$f; done"), 0);
  for (const std::string pods : {"16-pods.json", "pods.yaml", "16-pods.yaml"}) {
    EXPECT_EQ(Shell("ykchaos audit 16-dump.json --json --pods " + pods), 1);
    EXPECT_EQ(out_, plain) << pods;
  }
}

TEST_F(Operator, GetsStatusTwoForADumpThatIsCutShort) {
  EXPECT_EQ(Shell("head -c 5000 dump.json >cut.json; ykchaos audit cut.json"), 2);
  EXPECT_THAT(err_, HasSubstr("cut.json:1"));
  EXPECT_EQ(Shell("ykchaos import dump.json --pods dump.json -o s.yaml"), 2);
  EXPECT_FALSE(std::filesystem::exists(folder_ / "s.yaml"));
}

TEST_F(Operator, HearsThatAConfigCanNeverPreempt) {
  Write("default.yaml", "yunikornDefaults: {}\n");
  EXPECT_EQ(Shell("ykchaos explore --queues default.yaml --out o"), 0);
  EXPECT_THAT(err_, HasSubstr("built-in default"));
  EXPECT_THAT(out_, testing::StartsWith("Your guarantees\n  This config can never preempt"));
}

TEST_F(Operator, GetsLeavesThatShareAGuaranteeSearched) {
  Write("shared.yaml", R"(partitions: [{queues: [{name: root, submitacl: '*', queues: [
      {name: p, resources: {guaranteed: {vcore: 4}}, queues: [{name: a}, {name: b}]}]}]}])");
  EXPECT_EQ(Shell("ykchaos explore --queues shared.yaml --profile fixed --runs 10 --out o"), 0);
  EXPECT_THAT(out_, testing::AllOf(HasSubstr("root.p.a, root.p.b should never preempt"), HasSubstr("10 simulated")));
}

TEST_F(Operator, FindsTheOwnTreeInEveryShrunkFinding) {
  ASSERT_EQ(Shell("ykchaos explore --queues values.yaml --runs 20 --json --out o"), 1);
  const nlohmann::json findings = nlohmann::json::parse(out_)["findings"];
  ASSERT_FALSE(findings.empty());
  for (const nlohmann::json& finding : findings) {
    for (const char* part : {"name: spark\n", "name: spark-prod\n", "priority.ofset", "guaranteed: {vcore: 4}"})
      EXPECT_THAT(finding["scenario"].get<std::string>(), HasSubstr(part));
  }
}

}  // namespace
}  // namespace ykchaos
