#include "harness/operator/audit/importer.h"

#include <algorithm>
#include <memory>
#include <string>

#include <gmock/gmock.h>

#include "harness/operator/audit/merge_applications.h"
#include "harness/operator/audit/test_dumps.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/sim/play.h"

namespace ykchaos {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string Imported(const char* name, bool anonymous = false) {
  return ScenarioText(ImportCluster(*RecordedCluster(name).Read(), anonymous));
}

TEST(Importer, StartsInTheStateOfTheDump) {
  for (const char* name : {"healthy", "1.6-healthy"}) {
    const RunResult result = Play(ParseScenario(Imported(name)));
    EXPECT_EQ(result.verdict, Verdict::kPass);
    EXPECT_EQ(DescribePods(result), "backfill 1 running; foreign 1 running; more-pending 1 pending") << name;
  }
}

TEST(Importer, AnswersWhatHappensIfAJobComes) {
  const std::string with_job = Imported("healthy") + "  - {at: 10s, submit: {name: new, queue: root.spark, cpu: 1}}\n";
  // The pod that already waits has reserved the only node.
  EXPECT_THAT(RulesBrokenIn(Play(ParseScenario(with_job))), testing::ElementsAre(Rule::kAskStarved));
  EXPECT_EQ(DescribePods(Play(ParseScenario(with_job + "fixes: [preempt-past-reservations]\n"))),
            "backfill 1 deleted; foreign 1 running; more-pending 1 pending; new 1 running");
}

TEST(Importer, ReplacesEveryNameAndKeepsWhatHappens) {
  const std::string named = Imported("stuck");
  const std::string anonymous = Imported("stuck", true);
  for (const char* name : {"backfill", "report", "huge", "batch", "spark", "etl", "data", "analytics", "node-0"}) {
    EXPECT_THAT(named, testing::HasSubstr(name));
    EXPECT_THAT(anonymous, testing::Not(testing::HasSubstr(name)));
  }
  EXPECT_EQ(Play(ParseScenario(named)).evictions, 1U);
  EXPECT_EQ(Play(ParseScenario(anonymous)).evictions, 1U);
}

TEST(Importer, KeepsRulesAndAclsUnderOtherNames) {
  RecordedCluster cluster("healthy");
  nlohmann::json& partition = cluster.dump["config"]["Partitions"][0];
  partition["PlacementRules"] = nlohmann::json::parse(R"([
      {"Name": "fixed", "Value": "root.spark", "Filter": {"Type": "allow", "Users": ["^zed.*"]}},
      {"Name": "user", "Filter": {"Type": "allow", "Groups": ["^anal.*"]}}])");
  partition["Queues"][0]["SubmitACL"] = "carol analysts";
  for (nlohmann::json& app : cluster.dump["applications"]) app.update({{"user", "batch"}, {"groups", {"analysts"}}});
  Scenario scenario = ImportCluster(*cluster.Read(), true);
  const std::string text = ScenarioText(scenario);
  for (const char* name : {"spark", "batch", "zed", "anal", "carol"}) EXPECT_THAT(text, Not(HasSubstr(name)));
  EXPECT_EQ(scenario.queues->partitions[0].placement_rules.size(), 2U);
  EXPECT_EQ(DescribePods(Play(ParseScenario(text))), "app1 1 running; app2 1 running; app3-set1 1 pending");
  // The same user outside the group is let in by neither the filter nor the ACL.
  const std::string user = std::get<Submit>(scenario.steps.back().action).pod.submitter.user;
  EXPECT_THAT(DescribePods(Play(ParseScenario(text + "  - {at: 9s, submit: {name: stranger, user: " + user + "}}\n"))),
              HasSubstr("stranger 1 failed"));
  EXPECT_THAT(scenario.queues->partitions[0].root.submit_acl, testing::MatchesRegex("n[0-9]+ n[0-9]+"));
}

TEST(Importer, KeepsTheValuesAndEffectsOfTaints) {
  for (const auto& [value, waits] : {std::pair("secret", false), {"other", true}}) {
    RecordedCluster cluster("healthy");
    cluster.AddNode("pool", {{{"key", "team"}, {"value", "secret"}, {"effect", "NoSchedule"}}});
    cluster.Pod("more-0")["spec"]["tolerations"] = {{{"key", "team"}, {"value", value}}};
    for (const bool anonymous : {false, true}) {
      const std::string text = ScenarioText(ImportCluster(*cluster.Read(), anonymous));
      EXPECT_EQ(text.find("secret") == std::string::npos, anonymous);
      EXPECT_EQ(DescribePods(Play(ParseScenario(text))).ends_with("1 pending"), waits);
    }
  }
}

TEST(Importer, LeavesOutAPodThatWaitsForAClaim) {
  RecordedCluster cluster("healthy");
  cluster.AddPodWithoutAsk("db")["spec"]["volumes"] = {{{"persistentVolumeClaim", {{"claimName", "data"}}}}};
  const Scenario scenario = ImportCluster(*cluster.Read(), false);
  EXPECT_THAT(ScenarioText(scenario), Not(HasSubstr("db")));
  EXPECT_THAT(scenario.notices, testing::ElementsAre(HasSubstr("PersistentVolumeClaim: 1 pod")));
}

TEST(Importer, MergesOnlyApplicationsThatAreAlikeAndNotCounted) {
  Scenario scenario = ParseScenario(R"(
queues: {partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: a}, {name: b, maxapplications: 5}]}]}]}
nodes: [{name: n, count: 2, cpu: 8}]
steps:
- {at: 0s, submit: {name: a1, queue: root.a, cpu: 1, running: [n-0]}}
- {at: 0s, submit: {name: a2, queue: root.a, cpu: 1, running: [n-1]}}
- {at: 0s, submit: {name: large, queue: root.a, cpu: 2, running: [n-1]}}
- {at: 0s, submit: {name: b1, queue: root.b, cpu: 1, running: [n-0]}}
- {at: 0s, submit: {name: b2, queue: root.b, cpu: 1, running: [n-0]}}
)");
  EXPECT_EQ(MergeAlikeApplications(scenario), 1U);
  EXPECT_THAT(ScenarioText(scenario), HasSubstr("running: [n-0, n-1]"));
  EXPECT_EQ(DescribePods(Play(scenario)), "a1 2 running; b1 1 running; b2 1 running; large 1 running");
}

TEST(Importer, FitsVeryManyApplicationsIntoOneFile) {
  RecordedCluster cluster("healthy");
  cluster.dump.erase("rmDiagnostics");
  const std::unique_ptr<ClusterDump> dump = cluster.WithoutList().Read();
  // Long lists of groups reach the limit on a file with few applications.
  DumpApp app = *std::ranges::find(dump->apps, "backfill", &DumpApp::id);
  app.submitter.groups.assign(100, "staff");
  for (int i = 0; i < 10'500; ++i) {
    app.id = "job" + std::to_string(i);
    app.allocations[0].uid = dump->pool.Text(app.id);
    dump->apps.push_back(app);
  }
  const Scenario scenario = ImportCluster(*dump, false);
  EXPECT_THAT(scenario.notices, testing::Contains(HasSubstr("10499 applications were merged")));
  EXPECT_EQ(ParseScenario(ScenarioText(scenario)).steps.size(), 4U);
}

TEST(Importer, BlamesTheDumpForWhatNoScenarioCanHold) {
  RecordedCluster cluster("healthy");
  cluster.dump.erase("config");
  cluster.dump["queues"][0]["children"][0].update(
      {{"maxResource", {{"vcore", 1}}}, {"guaranteedResource", {{"vcore", 2}}}});
  EXPECT_THAT([&] { ImportCluster(*cluster.Read(), false); },
              testing::ThrowsMessage<InputError>(testing::StartsWith("dump.json: cannot be written as a scenario: ")));
}

}  // namespace
}  // namespace ykchaos
