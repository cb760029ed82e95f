#include <filesystem>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/scenario/test_manifests.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Submit SubmitOf(const std::string& manifests, std::size_t index = 0) {
  const Scenario scenario = Applying(manifests);
  return *ActionsOf<Submit>(scenario).at(index);
}

std::string WorkloadText(const std::string& kind, const std::string& spec) {
  return "kind: " + kind + "\nmetadata: {name: w}\nspec: {template: {spec: {containers: [{}]}}, " + spec + "}\n";
}

std::string PodText(const std::string& spec, const std::string& metadata = "") {
  return "---\nkind: Pod\nmetadata: {name: p, " + metadata + "}\nspec: {containers: [{}], " + spec + "}\n";
}

std::string SparkText(const std::string& spec, const std::string& roles = "driver: {}, executor: {}") {
  return "---\nkind: SparkApplication\nmetadata: {name: pi}\nspec: {" + roles + ", " + spec + "}\n";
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

TEST(Manifests, GiveEachKindItsController) {
  EXPECT_EQ(SubmitOf(WorkloadText("Deployment", "")).pod.controller, Controller::kReplicaSet);
  EXPECT_EQ(SubmitOf(WorkloadText("DaemonSet", "")).pod.controller, Controller::kDaemonSet);
  EXPECT_FALSE(SubmitOf(WorkloadText("StatefulSet", "")).pod.IsReplacedUnderNewName());
  EXPECT_EQ(SubmitOf(SparkText(""), 1).pod.controller, Controller::kSpark);
  const Submit job = SubmitOf(WorkloadText("Job",
                                           "backoffLimit: 2, activeDeadlineSeconds: 90, podFailurePolicy: {rules: "
                                           "[{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}"));
  EXPECT_TRUE(job.IsJob());
  EXPECT_EQ(job.job, (JobPolicy{2, PodReplacement::kFailed, 90s}));
}

TEST(Manifests, ReadALabelAsNoAnnotation) {
  const std::string tags = "{yunikorn.apache.org/allow-preemption: 'false', yunikorn.apache.org/username: ann}";
  const PodSpec labelled = SubmitOf(PodText("", "labels: " + tags)).pod;
  const PodSpec annotated = SubmitOf(PodText("", "annotations: " + tags)).pod;
  EXPECT_EQ(std::tie(labelled.preemptible, labelled.submitter.user), std::tuple(true, "ann"));
  EXPECT_EQ(std::tie(annotated.preemptible, annotated.submitter.user), std::tuple(false, "nobody"));
}

TEST(Manifests, LeaveTheSchedulerToTheAdmissionController) {
  const std::string exported = PodText("schedulerName: default-scheduler", "namespace: web");
  const std::string bypass = "settings: {admissionController.filtering.bypassNamespaces: '^x$, ^we'}";
  EXPECT_FALSE(SubmitOf(exported).pod.foreign);
  EXPECT_THAT(RefusalOf(exported, bypass), HasSubstr("leaves it alone in the namespace web"));
  EXPECT_THAT(RefusalOf(PodText("", "namespace: kube-system")), HasSubstr("the scheduler default-scheduler"));
  EXPECT_EQ(RefusalOf(PodText("schedulerName: yunikorn", "namespace: web"), bypass), "");
  EXPECT_EQ(RefusalOf(exported + "---\nkind: Namespace\nmetadata: {name: web, annotations: "
                                 "{yunikorn.apache.org/namespace.enableYuniKorn: 'true'}}",
                      bypass),
            "");
}

TEST(Manifests, GiveEachPodAnApplicationIfTheSettingsSaySo) {
  for (const bool is_unique : {false, true}) {
    const Scenario scenario =
        Applying(WorkloadText("Deployment", "replicas: 2"),
                 is_unique ? "settings: {admissionController.filtering.generateUniqueAppId: 'true'}" : "");
    Roster roster = scenario.MakeRoster();
    PodGroup& group = roster.GroupFor(ActionsOf<Submit>(scenario)[0]->pod);
    const PodId first = roster.MintPod(group);
    const PodId second = roster.MintPod(group);
    const PodId namesake = roster.MintSuccessor(first);
    EXPECT_EQ(roster.AppOf(first) != roster.AppOf(second), is_unique);
    EXPECT_EQ(roster.AppOf(first) != roster.AppOf(namesake), is_unique);
  }
}

TEST(Manifests, PutAPodWithANodeNameOnItsNode) {
  const PodSpec own = SubmitOf(PodText("nodeName: gpu-0")).pod;
  EXPECT_EQ(std::tie(own.node, own.bound, own.foreign), std::tuple("gpu-0", true, false));
  EXPECT_TRUE(SubmitOf(PodText("nodeName: gpu-0, schedulerName: other")).pod.foreign);
  EXPECT_THAT(RefusalOf(PodText("nodeName: plain-0, nodeSelector: {pool: gpu}")), HasSubstr("would refuse p"));
}

TEST(Manifests, FollowRequiredNodeAffinityAndTheKubeletsLabels) {
  const auto nodes_for = [](const std::string& spec) {
    const Scenario scenario = Applying(PodText("tolerations: [{operator: Exists}], " + spec));
    Roster roster = scenario.MakeRoster();
    const PodId pod = roster.MintPod(roster.GroupFor(ActionsOf<Submit>(scenario)[0]->pod));
    std::vector<std::string> names;
    for (const NodeId node : roster.nodes().ids()) {
      if (roster.MayRunOn(pod, node)) names.push_back(roster.Name(node));
    }
    return Join(names);
  };
  const auto affinity = [](const std::string& test) {
    return "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: "
           "[{matchExpressions: [{key: pool, " +
           test + "}]}]}}}";
  };
  EXPECT_EQ(nodes_for(affinity("operator: DoesNotExist")), "plain-0, plain-1");
  EXPECT_EQ(nodes_for(affinity("operator: In, values: [gpu, tpu]")), "gpu-0");
  EXPECT_EQ(nodes_for(affinity("operator: In, values: [tpu]")), "");
  EXPECT_EQ(nodes_for("nodeSelector: {kubernetes.io/hostname: plain-1}"), "plain-1");
  EXPECT_EQ(nodes_for("nodeSelector: {kubernetes.io/os: linux}"), "gpu-0, plain-0, plain-1");
}

TEST(Manifests, TakeSizesFromALimitRangeAndARuntimeClass) {
  const std::string others =
      "---\nkind: LimitRange\nmetadata: {name: l}\nspec: {limits: [{type: Container, default: {cpu: 2}}]}\n"
      "---\nkind: RuntimeClass\nmetadata: {name: vm}\noverhead: {podFixed: {cpu: 250m}}\n";
  EXPECT_EQ(SubmitOf(PodText("runtimeClassName: vm") + others).pod.request[kVcore], 2250);
}

TEST(Manifests, CountAnExportedDeploymentAndItsPodsOnce) {
  EXPECT_EQ(CountPods(Applying("kind: Deployment\nmetadata: {name: w, uid: u}\nspec: {template: {spec: {}}}\n" +
                               PodText("", "ownerReferences: [{uid: u}]"))),
            1);
}

TEST(Manifests, TakeTheLastOfARepeatedKey) {
  const Scenario scenario = Applying(WorkloadText("Deployment", "replicas: 2,\n replicas: 5"));
  EXPECT_EQ(CountPods(scenario), 5);
  EXPECT_THAT(scenario.notices, ElementsAre(HasSubstr("m.yaml:4: the key 'replicas' is already given on line 3")));
}

TEST(Manifests, MayBeJsonWithAnEscapedEmoji) {
  EXPECT_EQ(
      SubmitOf(
          R"({"kind": "Pod", "metadata": {"name": "p", "labels": {"queue": "\ud83d\ude00\\ud83d\\ude00"}}, "spec": {}})")
          .pod.queue,
      "\U0001F600\\ud83d\\ude00");
}

TEST(Manifests, NameAMisspeltKindAndAnEmptyFile) {
  EXPECT_THAT(RefusalOf(WorkloadText("job", "")), HasSubstr("did you mean 'Job'?"));
  EXPECT_THAT(RefusalOf("# nothing\n"), HasSubstr("its files are empty"));
}

TEST(Manifests, GiveEachSparkApplicationItsOwnId) {
  const std::string two = SparkText("") + SparkText("");
  EXPECT_EQ(SubmitOf(two, 0).pod.app, SubmitOf(two, 1).pod.app);
  EXPECT_NE(SubmitOf(two, 0).pod.app, SubmitOf(two, 2).pod.app);
  EXPECT_EQ(SubmitOf(two, 3).driver, SubmitOf(two, 2).pod.name);
}

TEST(Manifests, ReadSizeQueueAndNodeFromSparkConf) {
  const Scenario scenario = Applying(SparkText(R"(sparkConf: {
    spark.executor.instances: '4', spark.executor.memory: '2048', spark.executor.minMemoryOverhead: 1g,
    spark.memory.offHeap.enabled: 'true', spark.memory.offHeap.size: '536870912',
    spark.executor.resource.fpga.amount: '2', spark.executor.resource.fpga.vendor: example.com,
    spark.kubernetes.node.selector.zone: a, spark.kubernetes.executor.node.selector.zone: b,
    spark.kubernetes.driver.label.queue: root.a, spark.kubernetes.executor.annotation.yunikorn.apache.org/queue: root.b})"));
  const PodSpec& driver = ActionsOf<Submit>(scenario).at(0)->pod;
  const Submit& executors = *ActionsOf<Submit>(scenario).at(1);
  EXPECT_EQ(std::tie(driver.queue, driver.selector.at("zone")), std::tuple("root.a", "a"));
  EXPECT_EQ(std::tie(executors.pod.queue, executors.pod.selector.at("zone"), executors.count),
            std::tuple("root.b", "b", 4));
  EXPECT_EQ(scenario.types.Describe(executors.pod.request), "cpu 1, memory 3584Mi, example.com/fpga 2");
}

TEST(Manifests, ReadSparksPodTemplateAndSidecars) {
  const PodSpec driver = SubmitOf(SparkText("", R"(executor: {}, driver: {
    sidecars: [{resources: {requests: {cpu: 100m}}}],
    template: {spec: {nodeSelector: {zone: a}, containers: [{resources: {requests: {cpu: 9}}}]}}})"))
                             .pod;
  EXPECT_EQ(std::tuple(driver.request[kVcore], driver.selector.at("zone")), std::tuple(1100, "a"));
}

TEST(Manifests, ReserveForSparkWhatItsOperatorDoes) {
  const PodSpec executor = SubmitOf(SparkText("batchScheduler: yunikorn, batchSchedulerOptions: {queue: root.a}, "
                                              "sparkConf: {spark.executor.cores: '3'}"),
                                    1)
                               .pod;
  EXPECT_EQ(std::tuple(executor.queue, executor.request[kVcore]), std::tuple("root.a", 3000));
  EXPECT_EQ(executor.gang.value_or(Gang()).groups.at(1).size[kVcore], 1000);
}

TEST(Manifests, KeepHostPortsAffinityAndSpreadWithTheLabelsThatTheyRead) {
  const PodSpec pod = SubmitOf(R"(
kind: Job
metadata: {name: etl}
spec:
  template:
    metadata: {labels: {app: etl, team: red, colour: blue}}
    spec:
      initContainers: [{ports: [{hostPort: 1}]}, {restartPolicy: Always, ports: [{hostPort: 2, protocol: UDP}]}]
      containers: [{ports: [{containerPort: 3}, {containerPort: 4, hostPort: 5, hostIP: 10.0.0.1}]}]
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: zone, labelSelector: {matchLabels: {job-name: etl}}, namespaceSelector: {}}
          - {topologyKey: zone}
      topologySpreadConstraints:
      - {topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {colour: blue}}}
      - {topologyKey: rack, maxSkew: 2, labelSelector: {matchLabels: {app: etl}}, matchLabelKeys: [team, absent]}
)")
                          .pod;
  EXPECT_THAT(pod.host_ports, ElementsAre(HostPort::Parse("2/UDP"), HostPort::Parse("10.0.0.1:5")));
  EXPECT_EQ(pod.relations.labels, (Labels{{"app", "etl"}, {"job-name", "etl"}, {"team", "red"}}));
  EXPECT_THAT(pod.relations.anti_affinity, ElementsAre(PodTerm{LabelSelector::Parse("job-name=etl"), "zone", {"*"}}));
  EXPECT_THAT(pod.relations.spread, ElementsAre(TopologySpread{LabelSelector::Parse("app=etl,team=red"), "rack", 2}));
  EXPECT_THAT(
      SubmitOf(PodText("hostNetwork: true, initContainers: [{restartPolicy: Always, ports: [{containerPort: 9}]}]"))
          .pod.host_ports,
      ElementsAre(HostPort{9}));
}

TEST(Manifests, RefuseAHardConstraintOnlyWhereItCouldMatter) {
  const auto apart = [](const std::string& term) {
    return PodText(
        "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}, " + term +
        "}]}}");
  };
  EXPECT_EQ(RefusalOf(PodText("volumes: [{persistentVolumeClaim: {claimName: c}}], activeDeadlineSeconds: 9000")), "");
  for (const auto& [manifests, named] : std::vector<std::pair<std::string, std::string>>{
           {apart("namespaceSelector: {matchLabels: {a: b}}"), "m.yaml:4: not modelled: the namespaceSelector of p"},
           {apart("namespaces: [a]"), "has no topologyKey"},
           {WorkloadText("Deployment", "") + "---\n" + WorkloadText("Deployment", "replicas: 2"), "a second apply"},
           {PodText("schedulingGates: [{name: g}]"), "schedulingGates"},
           {PodText("resourceClaims: [{name: g}]"), "resourceClaims"},
           {PodText("runtimeClassName: vm"), "the RuntimeClass 'vm'"},
           {PodText("activeDeadlineSeconds: 5"), "activeDeadlineSeconds"},
           {PodText("") + "---\nkind: ResourceQuota\nmetadata: {name: q}", "the kind ResourceQuota"},
           {PodText("") + "---\nkind: JobSet\nspec: {jobTemplate: {containers: []}}", "the kind JobSet"},
           {WorkloadText("Job", "backoffLimitPerIndex: 1"), "backoffLimitPerIndex"},
           {WorkloadText("Job",
                         "podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: NotIn, values: [0]}}]}"),
            "podFailurePolicy"},
           {SparkText("sparkConf: {spark.kubernetes.executor.pod.featureSteps: a.B}"), "featureSteps"}})
    EXPECT_THAT(RefusalOf(manifests), HasSubstr(named));
}

TEST(Manifests, NameWhatIsNotModelled) {
  EXPECT_THAT(Applying("kind: Service\n" + PodText("")).notices,
              ElementsAre(HasSubstr("m.yaml:1: not modelled: the kind Service")));
  EXPECT_THAT([] { Applying("kind: RayService\n"); },
              testing::ThrowsMessage<InputError>(HasSubstr("not its kind RayService")));
  EXPECT_THAT(
      [] { Applying("kind: Pod\nmetadata: {name: p}\nspec: {priorityClassName: top}\n"); },
      testing::ThrowsMessage<InputError>(HasSubstr("m.yaml:3: no apply of this scenario has the PriorityClass 'top'")));
  EXPECT_THAT([] { Applying("kind: Pod\nmetadata: {name: p, labels: {applicationId: \"a\\nb\"}}\nspec: {}\n"); },
              testing::ThrowsMessage<InputError>(HasSubstr("m.yaml:3: the application's id should be one line")));
}

}  // namespace
}  // namespace ykchaos
