// What audit makes of the pods that wait: their ages, their groups, and when they fail it.
#include <string>

#include <gmock/gmock.h>

#include "harness/operator/audit/test_dumps.h"

namespace ykchaos {
namespace {

using testing::HasSubstr;

// The pod more-0, which waits in root.batch, wants more than any node has.
RecordedCluster WithOversizedPod(int guaranteed_cpus) {
  RecordedCluster cluster("healthy");
  const nlohmann::json size = {{"vcore", 9000}, {"pods", 1}};
  cluster.App("more")["requests"][0]["resource"] = cluster.App("more")["pendingResource"] = size;
  cluster.dump["queues"][0]["pendingResource"] = size;
  for (nlohmann::json& queue : cluster.dump["queues"][0]["children"]) {
    if (queue["queuename"] != "root.batch") continue;
    queue["pendingResource"] = size;
    queue["guaranteedResource"] = {{"vcore", guaranteed_cpus * 1000}};
  }
  cluster.Pod("more-0")["spec"]["containers"][0]["resources"] = {{"requests", {{"cpu", "9"}}}};
  return cluster;
}

TEST(Starvation, NeedsAGuaranteeAHopelessWaitAndTime) {
  EXPECT_EQ(AuditOf({WithOversizedPod(20).After(11min)}).CountStarved(), 1U);
  EXPECT_EQ(AuditOf({WithOversizedPod(20).After(1min)}).CountStarved(), 0U);
  EXPECT_EQ(AuditOf({WithOversizedPod(3).After(11min)}).CountStarved(), 0U);
  EXPECT_EQ(AuditOf({RecordedCluster("healthy").After(11min)}).CountStarved(), 0U);
}

TEST(Starvation, ShowsInEachForm) {
  const Audit audit = AuditOf({WithOversizedPod(20).After(2h)});
  EXPECT_THAT(AuditText(audit, false),
              testing::AllOf(HasSubstr("starved   default/more-0, in root.batch\n"), HasSubstr("Waited: 2h")));
  const nlohmann::json pod = nlohmann::json::parse(AuditJson(audit))["pending"][0];
  EXPECT_EQ(pod["cause"], "no-such-node");
  EXPECT_GE(pod["ageSeconds"], 7200);
  EXPECT_THAT(AuditMetrics(audit), HasSubstr("\nykchaos_starved_pods{queue=\"root.batch\"} 1\n"));
}

TEST(AuditText, GroupsPodsThatDifferOnlyInSize) {
  RecordedCluster cluster = WithOversizedPod(3).WithoutList();
  nlohmann::json other = cluster.App("more")["requests"][0];
  other["allocationKey"] = "other";
  other["allocationTags"]["kubernetes.io/meta/podName"] = "more-1";
  other["resource"]["vcore"] = 12'000;
  cluster.App("more")["requests"].push_back(other);
  nlohmann::json& cached = cluster.Cache()["pods"]["default/more-1"] =
      nlohmann::json(cluster.Cache()["pods"]["default/more-0"]);
  cached.update({{"name", "more-1"}, {"uid", "other"}});
  EXPECT_THAT(AuditText(AuditOf({cluster}), false),
              testing::ContainsRegex("pending   default/more-., default/more-., in root.batch"));
}

TEST(AuditMetrics, KeepANameInsideItsLabel) {
  EXPECT_THAT(AuditMetrics({.waiting = {{.queue = "a\"\\\n"}}}), HasSubstr(R"({queue="a\"\\\n"} 0)"));
}

}  // namespace
}  // namespace ykchaos
