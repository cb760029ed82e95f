// The kinds that come with a schedule or an operator, and namespaces.
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/test_manifests.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::map<std::string, Submit> SubmitsByName(const Scenario& scenario) {
  std::map<std::string, Submit> submits;
  for (const Submit* submit : ActionsOf<Submit>(scenario)) submits[submit->pod.name] = *submit;
  return submits;
}

std::string TemplateOf(const std::string& cpu) {
  return "template: {spec: {containers: [{resources: {limits: {cpu: " + cpu + "}}}]}}";
}

std::string CronJobText(const std::string& spec) {
  return "kind: CronJob\nmetadata: {name: tick}\nspec: {jobTemplate: {spec: {" + TemplateOf("1") + "}}, " + spec +
         "}\n";
}

TEST(ScheduledKinds, MakeAJobForEachFiringUntilTheScenarioEnds) {
  const Scenario scenario = Applying(
      CronJobText("schedule: '*/5 * * * *', concurrencyPolicy: Forbid, startingDeadlineSeconds: 30"), "settle: 12m");
  ASSERT_EQ(scenario.steps.size(), 2U);
  EXPECT_EQ(scenario.steps[1].at, 10min);
  const Submit second = SubmitsByName(scenario).at("tick-2");
  EXPECT_TRUE(second.IsJob());
  EXPECT_EQ(second.series, "tick");
  EXPECT_EQ(second.start_within, 30s);
  EXPECT_THAT(scenario.notices, testing::IsEmpty());
}

TEST(ScheduledKinds, FireOnceBeyondTheEndAndNeverWhenSuspended) {
  const Scenario nightly = Applying(CronJobText("schedule: 0 2 * * *"));
  ASSERT_EQ(nightly.steps.size(), 1U);
  EXPECT_EQ(nightly.steps[0].at, 2h);
  EXPECT_THAT(nightly.notices, ElementsAre(HasSubstr("m.yaml:3: tick is played once, at 120m")));
  EXPECT_THAT(Applying(CronJobText("schedule: '@hourly', suspend: true")).steps, testing::IsEmpty());
  EXPECT_THAT(RefusalOf(CronJobText("schedule: 0 24 * * *")),
              HasSubstr("m.yaml:3: schedule: '24' is not from 0 to 23"));
  EXPECT_THAT(RefusalOf(CronJobText("schedule: '@every 1s'"), "settle: 720h"), HasSubstr("at most 200000"));
}

TEST(ScheduledKinds, GiveEachSparkRunAnApplicationOfItsOwn) {
  const auto submits = SubmitsByName(Applying(R"(
kind: ScheduledSparkApplication
metadata: {name: etl}
spec: {schedule: '@every 1m', concurrencyPolicy: Replace, template: {driver: {}, executor: {instances: 3}}}
)",
                                              "settle: 2m"));
  EXPECT_EQ(submits.at("etl-2-exec").driver, "etl-2-driver");
  EXPECT_EQ(submits.at("etl-2-exec").count, 3);
  EXPECT_TRUE(submits.at("etl-2-driver").replaces);
  EXPECT_NE(submits.at("etl-1-driver").pod.app, submits.at("etl-2-driver").pod.app);
}

TEST(SparkTemplates, AreReadFromBesideTheManifest) {
  const std::map<std::filesystem::path, std::string> files = {
      {"jobs/m.yaml",
       "kind: SparkApplication\nmetadata: {name: pi}\nspec: {driver: {}, executor: {}, sparkConf: "
       "{spark.kubernetes.executor.podTemplateFile: 's3a://bucket/exec.yaml'}}"},
      {"jobs/exec.yaml", "spec: {nodeSelector: {pool: spot}, containers: [{}, {resources: {requests: {cpu: 500m}}}]}"}};
  const auto submits = SubmitsByName(ParseScenario(
      "queues: {partitions: [{queues: [{name: a}]}]}\nnodes: [{name: n}]\nsteps: [{at: 0s, apply: jobs/m.yaml}]",
      "s.yaml", [&](const std::filesystem::path& path) { return files.at(path); }));
  EXPECT_EQ(submits.at("pi-exec").pod.selector, (Labels{{"pool", "spot"}}));
  EXPECT_EQ(submits.at("pi-exec").pod.request[kVcore], 1500);
  EXPECT_EQ(submits.at("pi-driver").pod.request[kVcore], 1000);
}

std::string RayText(const std::string& kind, const std::string& workers, const std::string& more = "") {
  const std::string cluster = fmt::format("headGroupSpec: {{{}}}, workerGroupSpecs: [{{groupName: cpu, {}, {}}}]",
                                          TemplateOf("1"), TemplateOf("100m"), workers);
  return fmt::format(
      "kind: {}\nmetadata: {{name: r, labels: {{ray.io/gang-scheduling-enabled: 'true', yunikorn.apache.org/app-id: "
      "app, "
      "yunikorn.apache.org/queue: root.a}}}}\nspec: {{{}, {}}}\n",
      kind, kind == "RayJob" ? "rayClusterSpec: {" + cluster + "}" : cluster, more);
}

TEST(RayKinds, ReserveForTheLeastWorkersWithoutWhatKubeRayAdds) {
  const auto submits = SubmitsByName(Applying(RayText(
      "RayCluster", "replicas: 9, minReplicas: 1, maxReplicas: 3, numOfHosts: 2", "enableInTreeAutoscaling: true")));
  const Submit& workers = submits.at("r-cpu-worker");
  EXPECT_EQ(workers.count, 6);
  EXPECT_EQ(workers.pod.request[kVcore], 200);
  EXPECT_EQ(workers.pod.queue, "root.a");
  EXPECT_EQ(submits.at("r-head").pod.request[kVcore], 1500);
  const Gang gang = workers.pod.gang.value_or(Gang());
  EXPECT_EQ(gang.Total()[kVcore], 1200);
  EXPECT_EQ(gang.Total()[kPods], 3);
}

TEST(RayKinds, HaveNoGangIfAWorkerGroupMayBeEmpty) {
  const Scenario scenario = Applying(RayText("RayCluster", "replicas: 2"));
  EXPECT_FALSE(SubmitsByName(scenario).at("r-head").pod.gang);
  EXPECT_THAT(scenario.notices, ElementsAre(HasSubstr("YuniKorn ignores the task groups of r")));
}

TEST(RayKinds, StartAJobsSubmitterOnceItsClusterRuns) {
  const auto submits = SubmitsByName(Applying(RayText("RayJob", "minReplicas: 2", "shutdownAfterJobFinishes: true")));
  EXPECT_THAT(submits.at("r").needs, ElementsAre("r-head", "r-cpu-worker"));
  EXPECT_EQ(submits.at("r").pod.task_group, "submittergroup");
  EXPECT_EQ(submits.at("r-head").ends_with, "r");
  EXPECT_EQ(SubmitsByName(Applying(RayText("RayJob", "minReplicas: 2"))).at("r-head").ends_with, "");
}

std::string TrainingText(const std::string& kind, const std::string& key, const std::string& first,
                         const std::string& second, const std::string& more = "") {
  return fmt::format("kind: {}\nmetadata: {{name: t}}\nspec: {{{}: {{{}: {{{}}}, {}: {{replicas: 3, {}}}}}, {}}}\n",
                     kind, key, first, TemplateOf("1"), second, TemplateOf("10m"), more);
}

TEST(KubeflowKinds, MakeThePodsOfEachRole) {
  const Submit worker =
      SubmitsByName(Applying(TrainingText("PyTorchJob", "pytorchReplicaSpecs", "Master", "worker"))).at("t-worker");
  EXPECT_EQ(worker.count, 3);
  EXPECT_EQ(worker.pod.request[kVcore], 50);
  EXPECT_TRUE(worker.pod.recreate && !worker.pod.IsReplacedUnderNewName());
  EXPECT_EQ(worker.ends_with, "");

  const auto tf = SubmitsByName(
      Applying(TrainingText("TFJob", "tfReplicaSpecs", "Chief", "PS", "runPolicy: {cleanPodPolicy: Running}")));
  EXPECT_EQ(tf.at("t-ps").ends_with, "t-chief");
  EXPECT_THAT(RefusalOf(TrainingText("TFJob", "tfReplicaSpecs", "Cheif", "PS")), HasSubstr("did you mean 'Chief'"));
}

TEST(KubeflowKinds, LaunchMpiAsEachOperatorDoes) {
  const std::string text =
      TrainingText("MPIJob", "mpiReplicaSpecs", "Launcher", "Worker", "launcherCreationPolicy: WaitForWorkersReady");
  const Submit launcher = SubmitsByName(Applying("apiVersion: kubeflow.org/v2beta1\n" + text)).at("t-launcher");
  EXPECT_TRUE(launcher.IsJob());
  EXPECT_THAT(launcher.needs, ElementsAre("t-worker"));
  EXPECT_EQ(SubmitsByName(Applying("apiVersion: kubeflow.org/v1\n" + text)).at("t-launcher").pod.request[kMemory],
            512 * kMebibyte);
}

TEST(NamespaceAnnotations, GiveAQuotaUnlessTheShimIgnoresThem) {
  const auto applying = [](const std::string& annotations) {
    return Applying(
        "kind: Pod\nmetadata: {name: p, namespace: team}\nspec: {}\n---\nkind: Namespace\nmetadata: {name: team, "
        "annotations: {" +
        annotations + "}}\n");
  };
  const auto quota_of = [](const Scenario& scenario) { return SubmitsByName(scenario).at("p").pod.submitter.quota; };
  EXPECT_EQ(quota_of(applying(
                R"(yunikorn.apache.org/namespace.quota: '{"cpu": "2"}', yunikorn.apache.org/namespace.max.cpu: '9',
      yunikorn.apache.org/namespace.guaranteed: '{"memory": "1Gi"}', yunikorn.apache.org/namespace.maxApps: '3')")),
            (NamespaceQuota{{{kVcore, 2000}}, {{kMemory, kGibibyte}}, 3}));
  EXPECT_EQ(quota_of(applying("yunikorn.apache.org/namespace.max.cpu: 500m")).max[kVcore], 500);
  const Scenario unquoted = applying(R"(yunikorn.apache.org/namespace.quota: '{"cpu": 2}')");
  EXPECT_EQ(quota_of(unquoted), NamespaceQuota());
  EXPECT_THAT(unquoted.notices, ElementsAre(HasSubstr("m.yaml:6: YuniKorn ignores the annotation namespace.quota")));
}

}  // namespace
}  // namespace ykchaos
