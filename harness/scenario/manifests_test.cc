#include <filesystem>
#include <string>
#include <tuple>
#include <vector>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Scenario Applying(const std::string& manifests) {
  Scenario scenario = ParseScenario(R"(
queues: {partitions: [{queues: [{name: a}]}]}
nodes: [{name: plain, count: 2, cpu: 4}, {name: gpu, cpu: 4, taints: [gpu]}]
steps: [{at: 0s, apply: m.yaml}]
)",
                                    "s.yaml", [&](const std::filesystem::path&) { return manifests; });
  // A finding is stored with its manifests expanded, and must lose nothing by it.
  EXPECT_EQ(ScenarioText(ParseScenario(ScenarioText(scenario))), ScenarioText(scenario));
  return scenario;
}

Submit SubmitOf(const std::string& manifests, std::size_t index = 0) {
  const Scenario scenario = Applying(manifests);
  return *ActionsOf<Submit>(scenario).at(index);
}

std::string WorkloadText(const std::string& kind, const std::string& spec) {
  return "kind: " + kind + "\nmetadata: {name: w}\nspec: {template: {spec: {containers: [{}]}}, " + spec + "}\n";
}

TEST(Manifests, AddUpAPodAsKubernetesDoes) {
  const PodSpec pod = SubmitOf(R"(
kind: Pod
metadata: {name: p, namespace: team}
spec:
  overhead: {cpu: 100m}
  initContainers:
  - {restartPolicy: Always, resources: {requests: {cpu: 1}}}
  - {resources: {requests: {cpu: 3, memory: 1Gi}}}
  containers:
  - {resources: {requests: {cpu: 1}, limits: {cpu: 9, memory: 2Gi}}}
  - {resources: {limits: {cpu: 500m, memory: 1Gi}}}
)")
                          .pod;
  EXPECT_EQ(pod.request[kVcore], 4100);
  EXPECT_EQ(pod.request[kMemory], 3 * kGibibyte);
  EXPECT_EQ(pod.app, "yunikorn-team-autogen");
}

TEST(Manifests, TakeYuniKornsLabelsAndThePriorityClass) {
  const PodSpec pod = SubmitOf(R"(
kind: Pod
metadata:
  name: p
  labels: {applicationId: job, queue: root.a}
  annotations:
    yunikorn.apache.org/user.info: '{"user": "ann", "groups": ["staff"]}'
    yunikorn.apache.org/task-group-name: workers
    yunikorn.apache.org/task-groups: '[{"name": "workers", "minMember": 3, "minResource": {"cpu": "1"}}]'
    yunikorn.apache.org/schedulingPolicyParameters: placeholderTimeoutInSeconds=60 gangSchedulingStyle=Hard
spec: {priorityClassName: mild, nodeSelector: {zone: a}, tolerations: [{operator: Exists}], containers: [{}]}
---
kind: PriorityClass
metadata: {name: mild, annotations: {yunikorn.apache.org/allow-preemption: "false"}}
value: 50
preemptionPolicy: Never
)")
                          .pod;
  EXPECT_EQ(std::tie(pod.app, pod.queue, pod.submitter.user), std::tuple("job", "root.a", "ann"));
  EXPECT_EQ(std::tie(pod.priority, pod.preemptible, pod.may_preempt), std::tuple(50, false, false));
  EXPECT_THAT(pod.selector, ElementsAre(testing::Pair("zone", "a")));
  EXPECT_THAT(pod.tolerations, ElementsAre(Toleration()));
  const Gang gang = pod.gang.value_or(Gang());
  EXPECT_EQ(std::tie(gang.groups.at(0).min_member, gang.timeout, gang.style), std::tuple(3, 60s, GangStyle::kHard));
}

TEST(Manifests, GiveEachKindItsPods) {
  const Submit job = SubmitOf(WorkloadText("Job", "parallelism: 2, completions: 5"));
  EXPECT_EQ(std::tie(job.count, job.completions, job.pod.recreate), std::tuple(2, 5, true));
  EXPECT_EQ(SubmitOf(WorkloadText("Deployment", "replicas: 3")).count, 3);
  EXPECT_EQ(SubmitOf(WorkloadText("ReplicaSet", "replicas: 0")).count, 0);
  EXPECT_TRUE(SubmitOf(WorkloadText("StatefulSet", "replicas: 2")).ordered);
  EXPECT_EQ(CountPods(Applying(WorkloadText("DaemonSet", ""))), 2);
  EXPECT_EQ(SubmitOf(WorkloadText("DaemonSet", ""), 1).pod.node, "plain-1");
}

TEST(Manifests, CountSparksMemoryOverhead) {
  const std::string spark =
      "kind: SparkApplication\nmetadata: {name: pi}\nspec:\n  driver: {cores: 2, memory: 1g}\n  executor: {instances: "
      "3, coreRequest: 500m, memory: 10g}\n";
  EXPECT_EQ(SubmitOf(spark).pod.request[kMemory], (1024 + 384) * kMebibyte);
  const Submit executors = SubmitOf(spark, 1);
  EXPECT_EQ(std::tuple(executors.count, executors.driver, executors.pod.request[kVcore]),
            std::tuple(3, "pi-driver", 500));
  EXPECT_EQ(executors.pod.request[kMemory], 11 * kGibibyte);
  EXPECT_EQ(SubmitOf(spark + "  type: Python\n", 1).pod.request[kMemory], 14 * kGibibyte);
}

TEST(Manifests, NameWhatIsNotModelled) {
  EXPECT_THAT(
      Applying("kind: RayCluster\n---\nkind: Pod\nmetadata: {name: p}\nspec:\n  affinity: {podAffinity: {}}\n").notices,
      ElementsAre(testing::AllOf(HasSubstr("m.yaml:1"), HasSubstr("the kind RayCluster")),
                  testing::AllOf(HasSubstr("m.yaml:6"), HasSubstr("the affinity of p"))));
  EXPECT_THAT([] { Applying("kind: RayCluster\n"); },
              testing::ThrowsMessage<InputError>(HasSubstr("not its kind RayCluster")));
  EXPECT_THAT(
      [] { Applying("kind: Pod\nmetadata: {name: p}\nspec: {priorityClassName: top}\n"); },
      testing::ThrowsMessage<InputError>(HasSubstr("m.yaml:3: no apply of this scenario has the PriorityClass 'top'")));
  EXPECT_THAT([] { Applying("kind: Pod\nmetadata: {name: p, labels: {applicationId: \"a\\nb\"}}\nspec: {}\n"); },
              testing::ThrowsMessage<InputError>(HasSubstr("m.yaml:3: the application's id should be one line")));
}

}  // namespace
}  // namespace ykchaos
