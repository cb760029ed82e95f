#include "harness/operator/audit/audit.h"

#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "harness/operator/audit/test_dumps.h"

namespace ykchaos {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The rules, with a question mark after each that is only suspected.
std::vector<std::string> Found(const std::vector<RecordedCluster>& clusters) {
  const Audit audit = AuditOf(clusters);
  std::vector<std::string> rules;
  rules.reserve(audit.violations.size());
  for (const AuditedViolation& found : audit.violations)
    rules.push_back(std::string(kRules[found.violation.rule]) + (found.is_suspected ? "?" : ""));
  return rules;
}

TEST(Audit, NamesTheKnownBugAndTheRemedy) {
  for (const auto& [name, rule, bug, remedy] :
       {std::tuple("stuck", Rule::kVictimNotDeleted, "YUNIKORN-3382", "kubectl -n data delete pod backfill-1"),
        {"1.6-stuck", Rule::kVictimNotDeleted, "YUNIKORN-3382", "kubectl -n data delete pod backfill-1"},
        {"lost", Rule::kPodLost, "YUNIKORN-2884", "kubectl -n default delete pod job-0"},
        {"flap", Rule::kAllocationMissing, "YUNIKORN-3375", "restart the scheduler"}}) {
    const AuditedViolation first = AuditOf({RecordedCluster(name)}).violations.at(0);
    EXPECT_EQ(first.violation.rule, rule) << name;
    EXPECT_FALSE(first.is_suspected) << name;
    EXPECT_EQ(first.advice.known_bug, bug);
    EXPECT_THAT(first.advice.remedy, HasSubstr(remedy));
  }
}

TEST(Audit, SaysWhyEachPodWaitsInAHealthyCluster) {
  for (const char* name : {"healthy", "1.6-healthy"}) {
    EXPECT_THAT(Found({RecordedCluster(name).WithoutList()}), IsEmpty()) << name;
    const Audit audit = AuditOf({RecordedCluster(name)});
    EXPECT_THAT(audit.violations, IsEmpty()) << name;
    ASSERT_EQ(audit.waiting.size(), 1U);
    EXPECT_EQ(audit.waiting[0].name, "default/more-0");
    EXPECT_THAT(audit.waiting[0].reason, HasSubstr("no node has cpu 1 free. It can never preempt"));
    EXPECT_TRUE(audit.waiting[0].has_signalled);
  }
}

TEST(Audit, SaysFirstThatADumpIsOfAnotherRelease) {
  EXPECT_THAT(AuditOf({RecordedCluster("1.6-healthy")}).notices,
              ElementsAre(HasSubstr("from YuniKorn 1.6, and ykchaos models 1.9"), HasSubstr("were not checked")));
  EXPECT_THAT(AuditOf({RecordedCluster("healthy")}).notices, IsEmpty());
}

TEST(Audit, TakesATerminatingVictimForAPreemptionUnderWay) {
  RecordedCluster cluster("stuck");
  cluster.Pod("backfill-1")["metadata"]["deletionTimestamp"] = "2099-01-01T00:00:00Z";
  EXPECT_THAT(Found({cluster}), IsEmpty());
}

TEST(Audit, SettlesASuspicionWithALaterDump) {
  const RecordedCluster first = RecordedCluster("stuck").WithoutList();
  EXPECT_THAT(Found({first}), Contains("victim-not-deleted?"));
  EXPECT_THAT(Found({first, first.After(5s)}), Contains("victim-not-deleted?"));
  EXPECT_THAT(Found({first.After(2min), first}), Contains("victim-not-deleted"));
  const Audit recovered = AuditOf({first, RecordedCluster("healthy").After(2min)});
  EXPECT_THAT(recovered.violations, IsEmpty());
  EXPECT_EQ(recovered.cleared, 3U);
}

TEST(Audit, FindsBooksThatDoNotAddUp) {
  RecordedCluster cluster("healthy");
  cluster.dump["queues"][0]["allocatedResource"]["vcore"] = 5000;
  EXPECT_THAT(Found({cluster}), ElementsAre("total-mismatch?"));
  EXPECT_THAT(Found({cluster, cluster.After(1min)}), ElementsAre("total-mismatch"));
}

TEST(Audit, QuotesNamesInTheCommandsThatItGives) {
  RecordedCluster cluster("stuck");
  cluster.Pod("backfill-1")["metadata"]["name"] = "a; reboot";
  EXPECT_THAT(AuditOf({cluster}).violations.at(0).advice.remedy, HasSubstr("delete pod 'a; reboot'"));
}

TEST(Audit, RefusesThePodListOfAnotherCluster) {
  RecordedCluster cluster("healthy");
  for (const nlohmann::json& items : {nlohmann::json::array(), RecordedCluster("stuck").pods["items"]}) {
    cluster.pods["items"] = items;
    EXPECT_THAT([&] { cluster.Read(); }, testing::ThrowsMessage<InputError>(HasSubstr("Was -A forgotten")));
  }
}

TEST(Audit, TakesNoPodForDeletedThatASelectorLeftOutOfTheList) {
  RecordedCluster cluster("healthy");
  const nlohmann::json whole = cluster.pods["items"];
  cluster.pods["items"] = nlohmann::json::array({cluster.Pod("more-0")});
  EXPECT_THAT(Found({cluster, cluster.After(1min)}), IsEmpty());
  EXPECT_THAT(AuditOf({cluster}).notices, ElementsAre(HasSubstr("with a selector")));

  cluster.pods["items"] = whole;
  cluster.Pod("backfill-0")["metadata"]["uid"] = "another";
  EXPECT_THAT(Found({cluster, cluster.After(1min)}), Contains("phantom-allocation"));
}

TEST(Audit, CountsOnlyTheResourceTypesThatAreInUse) {
  RecordedCluster cluster("healthy");
  nlohmann::json& node = cluster.dump["nodes"][0]["nodesInfo"][0];
  for (int i = 0; i < 40; ++i)
    node["capacity"]["a.io/r" + std::to_string(i)] = node["available"]["a.io/r" + std::to_string(i)] = 1;
  EXPECT_THAT(Found({cluster}), IsEmpty());
  cluster.Pod("more-0")["spec"]["containers"][0]["resources"]["requests"]["a.io/r39"] = "1";
  const std::unique_ptr<ClusterDump> dump = cluster.Read();
  EXPECT_EQ(dump->nodes[0].Totals(dump->pool.types).capacity[dump->pool.types.Intern("a.io/r39")], 1);
}

TEST(Audit, LeavesToTheDefaultSchedulerWhatThePluginDoes) {
  RecordedCluster cluster("healthy");
  cluster.AddPodWithoutAsk("plain")["metadata"].erase("annotations");
  EXPECT_THAT(Found({cluster}), ElementsAre("pod-lost"));
  cluster.dump["clusterInfo"][0]["rmBuildInformation"][0]["isPluginVersion"] = "true";
  EXPECT_THAT(Found({cluster}), IsEmpty());
}

TEST(Audit, RefusesWhatIsNoWholeDump) {
  const RecordedCluster cluster("stuck");
  const std::string whole = cluster.dump.dump();
  for (const auto& [text, cause] :
       {std::pair(whole.substr(0, whole.size() / 2), "cut short"),
        {"<html><body>502 Bad Gateway</body></html>", "HTML"},
        {cluster.pods.dump(), "is not a state dump"},
        {"", "empty"},
        {R"({"timestamp": "soon", "x": 1})", R"("timestamp": "soon" is a value of the wrong type)"},
        {whole + "}", "not valid JSON"},
        {R"({"unread": [1 2], )" + whole.substr(1), "not valid JSON"},
        {R"({"unread": [tru], )" + whole.substr(1), "not valid JSON"},
        {R"({"unread": {"a": 1], )" + whole.substr(1), "not valid JSON"},
        {std::string("\xff\xfe{\0x", 5), "UTF-16"}}) {
    const std::string& given = text;
    EXPECT_THAT([&] { ParseClusterDump(given, "d.json"); },
                testing::ThrowsMessage<InputError>(testing::AllOf(HasSubstr("d.json"), HasSubstr(cause))));
  }
}

}  // namespace
}  // namespace ykchaos
