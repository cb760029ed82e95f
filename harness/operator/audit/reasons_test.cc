// What only a dump or a pod list shows of why a pod waits, on edited copies of a real pair.
#include "harness/operator/audit/reasons.h"

#include <string>

#include <gmock/gmock.h>

#include "harness/operator/audit/test_dumps.h"

namespace ykchaos {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Reasons : public testing::Test {
 protected:
  // A second dump would turn any suspicion into a violation.
  static std::string WhyWithoutViolation(const RecordedCluster& cluster, const std::string& name = "more-0") {
    const Audit audit = AuditOf({cluster, cluster.After(2min)});
    for (const AuditedViolation& found : audit.violations) ADD_FAILURE() << found.violation.message;
    for (const ExplainedPod& pod : audit.waiting) {
      if (pod.name == "default/" + name) return pod.reason;
    }
    return "it is not listed";
  }

  Rule FirstRule() const { return AuditOf({cluster_, cluster_.After(2min)}).violations.at(0).violation.rule; }
  json& Spec() { return cluster_.Pod("more-0")["spec"]; }
  json& Ask() { return cluster_.App("more")["requests"][0]; }

  RecordedCluster cluster_{"healthy"};
};

TEST_F(Reasons, APodWithNoAskIsLostUnlessItHasAClaim) {
  cluster_.AddPodWithoutAsk("db");
  EXPECT_EQ(FirstRule(), Rule::kPodLost);
  EXPECT_THAT(WhyWithoutViolation(cluster_.WithoutList(), "db"), HasSubstr("give --pods"));
  cluster_.Pod("db")["spec"]["volumes"] = {{{"persistentVolumeClaim", {{"claimName", "data-db"}}}}};
  EXPECT_THAT(WhyWithoutViolation(cluster_, "db"), HasSubstr("claims data-db"));
}

TEST_F(Reasons, AClaimIsNoExcuseForAPodThatOnceHadAnAsk) {
  cluster_ = RecordedCluster("lost");
  EXPECT_EQ(AuditOf({cluster_.WithoutList()}).violations.at(0).violation.rule, Rule::kPodLost);
  cluster_.Pod("job-0")["spec"]["volumes"] = {{{"persistentVolumeClaim", {{"claimName", "data"}}}}};
  EXPECT_EQ(FirstRule(), Rule::kPodLost);
}

TEST_F(Reasons, AGateShowsWithOrWithoutAList) {
  const json gated = {{"type", "PodScheduled"}, {"status", "False"}, {"reason", "SchedulingGated"}};
  cluster_.AddPodWithoutAsk("job", {{"phase", "Pending"}, {"conditions", {gated}}});
  EXPECT_THAT(AuditOf({cluster_}).violations, testing::IsEmpty());
  EXPECT_EQ(FirstRule(), Rule::kPodLost);
  cluster_.Pod("job")["spec"]["schedulingGates"] = {{{"name", "a.io/quota"}}};
  EXPECT_EQ(WhyWithoutViolation(cluster_, "job"), "it has a scheduling gate: a.io/quota");
  EXPECT_EQ(WhyWithoutViolation(cluster_.WithoutList(), "job"), "it has a scheduling gate");
}

TEST_F(Reasons, APodThatIsBeingDeletedIsNotLost) {
  cluster_.AddPodWithoutAsk("old")["metadata"]["deletionTimestamp"] = "2099-01-01T00:00:00Z";
  EXPECT_EQ(WhyWithoutViolation(cluster_, "old"), "it is being deleted");
}

TEST_F(Reasons, APodThatNamesAMissingNodeIsNotLost) {
  cluster_.AddPodWithoutAsk("pinned")["spec"]["nodeName"] = "gone";
  cluster_.Cache()["pods"]["default/pinned"]["nodeName"] = "gone";
  EXPECT_EQ(WhyWithoutViolation(cluster_, "pinned"), "it is not listed");
  EXPECT_EQ(WhyWithoutViolation(cluster_.WithoutList(), "pinned"), "it is not listed");
}

TEST_F(Reasons, ABindMayWaitForAVolume) {
  const json waiting = {{"phase", "Pending"}};
  cluster_.Pod("backfill-0")["status"] = cluster_.Cache()["pods"]["default/backfill-0"]["status"] = waiting;
  cluster_.Pod("backfill-0")["spec"].erase("nodeName");
  json& state = cluster_.Cache()["schedulingState"]["default/backfill-0"];
  state["assumed"] = true;
  state["allVolumesBound"] = false;
  EXPECT_THAT(WhyWithoutViolation(cluster_, "backfill-0"), HasSubstr("waits for its volumes"));
  state["allVolumesBound"] = true;
  EXPECT_EQ(FirstRule(), Rule::kNodeWithoutBind);
}

TEST_F(Reasons, ATolerationMustMatchValueAndEffect) {
  cluster_.AddNode("pool", {{{"key", "team"}, {"value", "ml"}, {"effect", "NoSchedule"}}});
  for (const json& toleration : {json{{"key", "team"}, {"value", "web"}},
                                 json{{"key", "team"}, {"operator", "Exists"}, {"effect", "NoExecute"}}}) {
    Spec()["tolerations"] = json::array({toleration});
    EXPECT_THAT(WhyWithoutViolation(cluster_), HasSubstr("pool is closed to it by the taint team=ml"));
  }
  EXPECT_THAT(WhyWithoutViolation(cluster_.WithoutList()), HasSubstr("does not show tolerations"));
  Spec()["tolerations"] = {{{"key", "team"}, {"value", "ml"}}};
  EXPECT_EQ(FirstRule(), Rule::kFittingAskWaits);
}

TEST_F(Reasons, ADeadNodeHasNoRoom) {
  cluster_.AddNode("dead", {{{"key", "node.kubernetes.io/unreachable"}, {"effect", "NoSchedule"}},
                            {{"key", "node.kubernetes.io/unreachable"}, {"effect", "NoExecute"}}});
  Spec()["tolerations"] = {
      {{"key", "node.kubernetes.io/unreachable"}, {"operator", "Exists"}, {"effect", "NoExecute"}}};
  EXPECT_THAT(WhyWithoutViolation(cluster_), HasSubstr("dead is down"));
}

TEST_F(Reasons, AnOlderReleaseShowsACordonOnlyInTheCache) {
  cluster_ = RecordedCluster("1.6-healthy");
  cluster_.AddNode("drained", {{{"key", "node.kubernetes.io/unschedulable"}, {"effect", "NoSchedule"}}});
  EXPECT_THAT(WhyWithoutViolation(cluster_), HasSubstr("drained is cordoned"));
}

TEST_F(Reasons, NodeAffinityIsMatched) {
  cluster_.AddNode("east", json::array());
  Spec()["affinity"] = json::parse(R"({"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {
      "nodeSelectorTerms": [{"matchExpressions": [{"key": "zone", "operator": "In", "values": ["b"]}]}]}}})");
  EXPECT_THAT(WhyWithoutViolation(cluster_), HasSubstr("no node matches its required node affinity"));
  cluster_.Cache()["nodes"]["east"]["labels"] = {{"zone", "b"}};
  EXPECT_EQ(FirstRule(), Rule::kFittingAskWaits);
}

TEST_F(Reasons, OnlyKubernetesIsQuotedAsKubernetes) {
  Ask()["allocationLog"] = {{{"message", "Victims picked earlier were released at the final stage"}}};
  EXPECT_THAT(WhyWithoutViolation(cluster_), Not(HasSubstr("Kubernetes")));
  cluster_.AddNode("east", json::array());
  Ask()["allocationLog"].push_back({{"message", "failed plugin: 'VolumeBinding'\npod has unbound claims"}});
  EXPECT_EQ(WhyWithoutViolation(cluster_),
            "Kubernetes turns it away from the nodes that have room: pod has unbound claims");
}

TEST_F(Reasons, RejectedPodsAreListedWithTheCause) {
  const json failed = {{"phase", "Failed"}, {"reason", "ApplicationRejected"}, {"message", " failed to place"}};
  cluster_.AddPodWithoutAsk("forgotten", failed);
  cluster_.AddPodWithoutAsk("typo", failed)["metadata"]["labels"] = {{"queue", "root.bacth"}};
  cluster_.dump["applications"].push_back({{"applicationID", "typo"},
                                           {"applicationState", "Rejected"},
                                           {"user", "bob"},
                                           {"rejectedMessage", "application rejected: no placement rule matched"}});
  const json rejected = json::parse(AuditJson(AuditOf({cluster_})))["rejected"];
  ASSERT_EQ(rejected.size(), 2U);
  EXPECT_EQ(rejected[0]["reason"], "its application was rejected: failed to place");
  EXPECT_EQ(rejected[1]["pod"], "default/typo");
  EXPECT_THAT(rejected[1]["reason"].get<std::string>(), HasSubstr("root.bacth does not exist"));
  EXPECT_THAT(AuditText(AuditOf({cluster_.WithoutList()}), false),
              AllOf(HasSubstr("rejected  application typo"), HasSubstr("1 pending, 1 rejected")));
}

TEST_F(Reasons, ALatePodOfARejectedApplicationNeedsNoRestart) {
  cluster_.AddPodWithoutAsk("late");
  cluster_.dump["applications"].push_back({{"applicationID", "late"}, {"applicationState", "Rejected"}});
  EXPECT_THAT(AuditOf({cluster_.WithoutList()}).violations.at(0).advice.remedy,
              AllOf(HasSubstr("delete pod late"), Not(HasSubstr("restart"))));
}

}  // namespace
}  // namespace ykchaos
