#include "harness/kube/object_reader.h"

#include <string>
#include <tuple>
#include <vector>

#include <gmock/gmock.h>

#include "harness/kube/shim_metadata.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<ApiPod> Listed(const std::string& text) {
  ResourceTypes types;
  std::vector<ApiPod> pods;
  ReadPodList(text, "pods", types, [&](const ApiPod& pod) { pods.push_back(pod); });
  return pods;
}

// JSON is YAML too, so each of these goes through both syntaxes.
class EitherSyntax : public testing::TestWithParam<bool> {
 protected:
  static ApiPod Pod(const std::string& json) {
    return Listed(GetParam() ? "items:\n- " + json : R"({"items": [)" + json + "]}").at(0);
  }
  static Resources RequestOf(const std::string& spec) { return Pod(R"({"spec": {)" + spec + "}}").Request(); }
};
INSTANTIATE_TEST_SUITE_P(Pods, EitherSyntax, testing::Bool());

TEST_P(EitherSyntax, AnInitContainerRunsBesideTheSidecarsBeforeIt) {
  const std::string sidecar = R"({"restartPolicy": "Always", "resources": {"requests": {"cpu": "1"}}})";
  const std::string init = R"({"resources": {"requests": {"cpu": "3"}}})";
  const std::string rest = R"(], "containers": [{"resources": {"limits": {"cpu": "1"}}}], "overhead": {"cpu": "10m"})";
  EXPECT_EQ(RequestOf(R"("initContainers": [)" + sidecar + "," + init + rest)[kVcore], 4010);
  EXPECT_EQ(RequestOf(R"("initContainers": [)" + init + "," + sidecar + rest)[kVcore], 3010);
}

TEST_P(EitherSyntax, APodLevelLimitStandsInOnlyWhereNothingIsRequested) {
  const std::string containers = R"("containers": [{"resources": {"requests": {"cpu": "1"}}}], )";
  EXPECT_EQ(RequestOf(containers + R"("resources": {"limits": {"cpu": "6", "memory": "2Gi"}})"),
            (Resources{{kVcore, kCpu}, {kMemory, 2 * kGibibyte}, {kPods, 1}}));
  EXPECT_EQ(RequestOf(containers + R"("resources": {"requests": {"cpu": "2"}, "limits": {"cpu": "6"}})")[kVcore], 2000);
}

TEST_P(EitherSyntax, AResizedPodCountsAsTheLargerUnlessTheResizeCannotBeDone) {
  const std::string pod =
      R"({"spec": {"containers": [{"name": "c", "resources": {"requests": {"cpu": "9", "memory": "1"}}}]},
    "status": {"containerStatuses": [{"name": "c", "resources": {"requests": {"cpu": "2", "memory": "5"}}}], "conditions": [)";
  EXPECT_EQ(Pod(pod + "]}}").Request(), (Resources{{kVcore, 9000}, {kMemory, 5}, {kPods, 1}}));
  EXPECT_EQ(Pod(pod + R"({"type": "PodResizePending", "reason": "Infeasible"}]}})").Request()[kVcore], 2000);
}

TEST_P(EitherSyntax, ReadsWhatHoldsAPodBack) {
  const ApiPod pod = Pod(R"({"metadata": {"name": "p", "deletionTimestamp": null}, "spec": {
    "tolerations": [{"key": "a", "value": "b", "effect": "NoExecute", "tolerationSeconds": 5}, {"operator": "Exists"}],
    "schedulingGates": [{"name": "wait"}], "volumes": [{"persistentVolumeClaim": {"claimName": "data"}}],
    "topologySpreadConstraints": [{"whenUnsatisfiable": "ScheduleAnyway"}],
    "affinity": {"podAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": [{}]},
                 "podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [
                   {"topologyKey": "zone", "labelSelector": {"matchLabels": {"app": "db"}}}]}}},
    "status": {"phase": "Failed", "reason": "ApplicationRejected"}})");
  EXPECT_THAT(pod.tolerations, ElementsAre(Toleration(), Toleration::Parse("a=b:NoExecute")));
  EXPECT_THAT(pod.gates, ElementsAre("wait"));
  EXPECT_THAT(pod.claims, ElementsAre("data"));
  EXPECT_THAT(pod.affinity, testing::IsEmpty());
  EXPECT_THAT(pod.anti_affinity, ElementsAre(PodTerm{LabelSelector::Parse("app=db"), "zone"}));
  EXPECT_EQ(std::tie(pod.state, pod.reason, pod.is_terminating),
            std::tuple(PodState::kFailed, "ApplicationRejected", false));
}

TEST_P(EitherSyntax, ABadValueHasItsLine) {
  EXPECT_THAT([] { RequestOf("\n\n  \"overhead\": {\"cpu\": \"lots\"}"); },
              testing::ThrowsMessage<InputError>(
                  testing::AllOf(HasSubstr(GetParam() ? "pods:4" : "pods:3"), HasSubstr("'lots'"))));
}

TEST(PodList, InYamlMayHaveMoreNodesThanAnyOtherFile) {
  std::string pod = "- {name: p, unread: [";
  for (int i = 0; i < 1000; ++i) pod += "0,";
  std::string text = "apiVersion: v1\nitems:\n";
  for (std::size_t i = 0; i < kMaxYamlNodes / 1000; ++i) text += pod + "]}\n";
  EXPECT_EQ(Listed(text + "kind: List\n").size(), kMaxYamlNodes / 1000);
}

TEST(ShimMetadata, EachKeyCountsOnlyWhereTheShimLooksForIt) {
  const Labels tags = {{"applicationId", "job"},
                       {"queue", "root.a"},
                       {"yunikorn.apache.org/allow-preemption", "false"},
                       {"internal.yunikorn.apache.org/placeholder", "true"}};
  const auto read = [](const ApiPod& pod) {
    return std::tuple(ApplicationOf(pod), std::string(QueueOf(pod)), AllowsPreemption(pod), IsPlaceholder(pod));
  };
  EXPECT_EQ(read({.name_space = "team", .labels = tags, .scheduler = "yunikorn"}),
            std::tuple("job", "root.a", std::nullopt, false));
  EXPECT_EQ(read({.name_space = "team", .annotations = tags, .scheduler = "yunikorn"}),
            std::tuple("yunikorn-team-autogen", "", false, true));
}

}  // namespace
}  // namespace ykchaos
