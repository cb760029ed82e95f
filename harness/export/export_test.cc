#include "harness/export/export.h"

#include <gmock/gmock.h>
#include <yaml-cpp/yaml.h>

#include "harness/export/limits.h"
#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_reader.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Scenario WithSteps(const std::string& rest) {
  return ParseScenario(
      "queues: {partitions: [{name: default, queues: [{name: root, queues: [{name: a}]}]}]}\n"
      "nodes: [{name: node, cpu: 4, labels: {spot: 'no'}}]\n" +
      rest);
}

TEST(Export, KeepsPodsAndPlaceholdersToItsOwnNodes) {
  const auto files =
      ExportOf(WithSteps("steps: [{at: 2s, submit: {name: job, count: 2, cpu: 1, gang: {minMember: 2}}}]"), {});
  EXPECT_THAT(files.at(kExportScript), HasSubstr("at_ms 2000\nkubectl create --filename step-1-job.yaml\n"));
  const std::vector<YAML::Node> pods = YAML::LoadAll(files.at("step-1-job.yaml"));
  ASSERT_EQ(pods.size(), 2U);
  EXPECT_EQ(pods[1]["metadata"]["name"].Scalar(), "job-1");
  const YAML::Node group =
      YAML::Load(pods[1]["metadata"]["annotations"]["yunikorn.apache.org/task-groups"].Scalar())[0];
  const YAML::Node node = YAML::Load(files.at("nodes.yaml"));
  for (const YAML::Node& spec : {pods[1]["spec"], group}) {
    EXPECT_EQ(spec["nodeSelector"]["ykchaos/export"].Scalar(), node["metadata"]["labels"]["ykchaos/export"].Scalar());
    EXPECT_EQ(spec["tolerations"][0]["key"].Scalar(), node["spec"]["taints"][0]["key"].Scalar());
  }
  EXPECT_THAT(files.at("nodes.yaml"), HasSubstr("spot: \"no\""));
}

TEST(Export, LeavesLostPodsToARealController) {
  const Scenario scenario = WithSteps(
      "steps:\n- {at: 0s, submit: {name: web, count: 3, cpu: 1, controller: ReplicaSet}}\n- {at: 5s, delete: {pods: "
      "web-1}}");
  const YAML::Node controller = YAML::Load(ExportOf(scenario, {}).at("step-1-web.yaml"));
  EXPECT_EQ(controller["kind"].Scalar(), "ReplicaSet");
  EXPECT_EQ(controller["spec"]["replicas"].Scalar(), "3");
  EXPECT_THAT(LeftOutOfExport(scenario), ElementsAre(HasSubstr("in step 2, the pod web-1")));
}

TEST(Export, KeepsAnEmptySelectorAndAnEditOfANodeThatFlaps) {
  const auto files = ExportOf(WithSteps(R"(steps:
- {at: 0s, submit: {name: web, podAntiAffinity: [{selector: app=web, namespaces: ['*']}]}}
- {at: 1s, editNode: {node: node-0, cpu: 2}}
- {at: 2s, flap: {node: node-0}}
)"),
                              {});
  EXPECT_THAT(files.at("step-1-web.yaml"), HasSubstr("namespaceSelector: {}"));
  EXPECT_THAT(files.at(kExportScript), testing::ContainsRegex(R"(patch node node-0 --subresource status .*"cpu":"2")"));
  EXPECT_EQ(YAML::Load(files.at("step-3-node.yaml"))["status"]["allocatable"]["cpu"].Scalar(), "2");
}

TEST(Export, NamesWhatNeedsTheProxy) {
  const Scenario scenario = LoadBundledScenario("victim-delete-failure");
  EXPECT_THAT(ExportOf(scenario, {}).at(kExportScript),
              testing::ContainsRegex("# - the fault pod.delete .* needs ykchaos's proxy"));
  EXPECT_THAT(LeftOutOfExport(WithSteps("steps: [{at: 1s, outage: {down: 5s}}]")), ElementsAre(HasSubstr("proxy")));
  EXPECT_THAT(LeftOutOfExport(WithSteps("steps: []\nfaults: [{point: pod.stop, effect: delay, delay: 5s}]")),
              IsEmpty());
}

TEST(Export, KeepsAUsersTextOutOfTheCommands) {
  const Scenario scenario =
      WithSteps("description: \"one\\ntouch owned\"\nsteps: [{at: 0s, delete: {pods: \"$(id)'*\"}}]");
  const std::string script = ExportOf(scenario, {.signs = {"two\ntouch owned"}}).at(kExportScript);
  EXPECT_THAT(script, testing::Not(HasSubstr("\ntouch")));
  EXPECT_THAT(script, HasSubstr("for_pods '$(id)'\\''*' any delete"));
}

}  // namespace
}  // namespace ykchaos
