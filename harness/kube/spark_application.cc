#include "harness/kube/spark_application.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

#include <fmt/core.h>
#include <re2/re2.h>

#include "harness/kube/admission.h"
#include "harness/kube/object_reader.h"
#include "harness/kube/pod_template.h"
#include "harness/kube/spark_role.h"

namespace ykchaos {
namespace {

void LayOver(Labels& base, Labels top) {
  top.merge(base);
  base = std::move(top);
}

int CountIn(const std::optional<YamlValue>& value, int fallback) {
  return value ? static_cast<int>(value->Integer(0, kMaxPods)) : fallback;
}

class SparkReader {
 public:
  SparkReader(const Workload& application, ManifestContext& context)
      : metadata_(application.metadata),
        spec_(application.spec),
        name_(application.name),
        context_(context),
        driver_(spec_, "driver"),
        executor_(spec_, "executor"),
        // Spark makes a random one for each submission.
        id_(fmt::format("spark-{}-{:.40}", ++context.spark_applications, name_)),
        makes_gang_(spec_.TextOr("batchScheduler") == "yunikorn") {
    RE2::GlobalReplace(&id_, R"([-.]+$|\.)", "");
  }

  std::vector<WorkloadPart> Read() {
    CheckWhatIsNotModelled();
    if (spec_.FlagOr("suspend", false)) return {};
    ApiPod driver = PodOf(driver_);
    ApiPod executor = PodOf(executor_);
    const int executors = InitialExecutors();
    if (makes_gang_) WriteQueue(driver, executor);
    Admit(driver, driver_.own(), context_);
    std::vector<WorkloadPart> parts = {{{SpecOf(driver, 1, driver_.own(), context_)}}};
    if (executors > 0) {
      Admit(executor, executor_.own(), context_);
      Submit submit = {
          .pod = SpecOf(executor, executors, executor_.own(), context_), .count = executors, .driver = driver.name};
      submit.pod.duration.reset();
      submit.pod.recreate = true;
      const std::optional<YamlValue> allocator = executor_.Property("spark.kubernetes.allocation.pods.allocator");
      if (!allocator || allocator->Text() != "statefulset") submit.pod.controller = Controller::kSpark;
      parts.push_back({std::move(submit)});
    }
    if (makes_gang_) JoinOperatorGang(parts, driver);
    return parts;
  }

 private:
  // The operator replaces a podTemplateFile with the role's template, if it has one. The file's path is one in the
  // operator's own pod, so only its name is of use here.
  std::optional<YamlValue> TemplateOf(const SparkRole& role) const {
    const std::optional<YamlValue> path = role.Property("spark.kubernetes.ROLE.podTemplateFile");
    if (!path || role.own().Find("template")) return role.own().Find("template");
    const std::string name = path->Name();
    return YamlValue::Only(context_.read_beside(*path, name.substr(name.rfind('/') + 1)), "a pod template");
  }

  // Spark starts from the template and applies its properties. The operator's webhook then applies the role's fields.
  ApiPod PodOf(const SparkRole& role) const {
    const std::optional<YamlValue> pod_template = TemplateOf(role);
    ApiPod pod = pod_template ? ReadPod(*pod_template, context_.types) : ApiPod();
    SizeOwnContainer(role, pod);
    LayOver(pod.labels, role.PropertiesUnder("spark.kubernetes.ROLE.label."));
    LayOver(pod.labels, metadata_.TextsOf("labels"));
    LayOver(pod.annotations, role.PropertiesUnder("spark.kubernetes.ROLE.annotation."));
    LayOver(pod.selector, role.PropertiesUnder("spark.kubernetes.node.selector."));
    LayOver(pod.selector, spec_.TextsOf("nodeSelector"));
    LayOver(pod.selector, role.PropertiesUnder("spark.kubernetes.ROLE.node.selector."));
    for (const char* key : {"spark.kubernetes.scheduler.name", "spark.kubernetes.ROLE.scheduler.name"}) {
      if (const auto scheduler = role.Property(key)) pod.scheduler = scheduler->Text();
    }

    const std::pair own_resources(pod.own_requests, pod.own_limits);
    pod = ReadPod(role.own(), context_.types, std::move(pod));
    // A role has no field `resources`, so the API server drops one.
    std::tie(pod.own_requests, pod.own_limits) = own_resources;
    if (const auto sidecars = role.own().Find("sidecars")) AddContainers(*sidecars, context_.types, pod);
    pod.scheduler = spec_.TextOr("batchScheduler", pod.scheduler);

    pod.name = name_ + (role.name() == "driver" ? "-driver" : "-exec");
    const std::optional<YamlValue> name_space = role.Property("spark.kubernetes.namespace");
    pod.name_space = name_space ? name_space->Text() : metadata_.TextOr("namespace");
    pod.labels["spark-app-selector"] = id_;
    pod.labels["spark-role"] = role.name();
    pod.labels["sparkoperator.k8s.io/app-name"] = name_;
    for (Labels* tags : {&pod.labels, &pod.annotations}) {
      for (auto& [key, value] : *tags) RE2::GlobalReplace(&value, R"(\{\{APP_ID\}\})", id_);
    }
    constexpr int kBlockManagerPort = 7079;
    pod.ports.push_back({kBlockManagerPort});
    pod.has_ephemeral_claim = pod.has_ephemeral_claim ||
                              !role.PropertiesUnder("spark.kubernetes.ROLE.volumes.persistentVolumeClaim.").empty() ||
                              std::ranges::any_of(spec_.ItemsOf("volumes"), [](const YamlValue& any) {
                                return any.Has("persistentVolumeClaim");
                              });
    return pod;
  }

  // Spark takes the template's container that a property names, or else its first.
  void SizeOwnContainer(const SparkRole& role, ApiPod& pod) const {
    const std::optional<YamlValue> named = role.Property("spark.kubernetes.ROLE.podTemplateContainerName");
    const std::string name = named ? named->Text() : "spark-kubernetes-" + role.name();
    auto own = std::ranges::find(pod.containers, name, &ApiContainer::name);
    if (own == pod.containers.end())
      own = std::ranges::find(pod.containers, ApiContainer::Role::kMain, &ApiContainer::role);
    ApiContainer& container = own == pod.containers.end() ? pod.containers.emplace_back() : *own;
    const Resources request = role.ContainerRequest(context_.types);
    for (const ResourceType type : request.types()) container.requests.Set(type, request[type]);
  }

  // Only with `enabled` does the operator pass on the other fields of dynamicAllocation.
  std::optional<YamlValue> DynamicField(std::string_view key) const {
    const std::optional<YamlValue> fields = spec_.Find("dynamicAllocation");
    return fields && fields->FlagOr("enabled", false) ? fields->Find(key) : std::nullopt;
  }

  std::optional<YamlValue> DynamicSetting(const std::string& key) const {
    const std::optional<YamlValue> field = DynamicField(key);
    return field ? field : executor_.Property("spark.dynamicAllocation." + key);
  }

  int InitialExecutors() const {
    int count = CountIn(executor_.Setting("instances", "spark.executor.instances"), DynamicField("enabled") ? 0 : 1);
    if (const auto dynamic = DynamicSetting("enabled"); dynamic && dynamic->Bool()) {
      count =
          std::max({count, CountIn(DynamicSetting("initialExecutors"), 0), CountIn(DynamicSetting("minExecutors"), 0)});
      context_.Warn(*dynamic,
                    fmt::format("not modelled: the dynamic allocation of {}, which keeps its first executors", name_));
    }
    if (const auto most = executor_.Property("spark.kubernetes.allocation.maxPendingPods");
        most && most->Real() < count)
      RefuseAsNotModelled(PlaceOf(*most), fmt::format("the {} of {}", most->key(), name_));
    return count;
  }

  // The operator goes by the fields alone, and so may reserve for another number than Spark starts.
  int ReservedExecutors() const {
    const std::optional<YamlValue> instances = executor_.own().Find("instances");
    if (!DynamicField("enabled")) return CountIn(instances, executor_.Property("spark.executor.instances") ? 2 : 1);
    return std::max({CountIn(instances, 0), CountIn(DynamicField("initialExecutors"), 0),
                     CountIn(DynamicField("minExecutors"), 0)});
  }

  // With this batch scheduler the operator writes the queue and the task groups, over any that the manifest has.
  void WriteQueue(ApiPod& driver, ApiPod& executor) const {
    for (ApiPod* pod : {&driver, &executor}) {
      if (const auto queue = spec_.FindAt({"batchSchedulerOptions", "queue"})) pod->labels["queue"] = queue->Text();
      pod->annotations.erase("yunikorn.apache.org/task-groups");
    }
  }

  TaskGroup OperatorGroup(const SparkRole& role, int members) const {
    ApiPod like = ReadPod(role.own(), context_.types, {.selector = spec_.TextsOf("nodeSelector")});
    like.name = "spark-" + role.name();
    TaskGroup group = TaskGroupLike(like, role.own());
    group.min_member = members;
    group.size = role.PlaceholderRequest();
    return group;
  }

  void JoinOperatorGang(std::vector<WorkloadPart>& parts, const ApiPod& driver) const {
    Gang gang = {{OperatorGroup(driver_, 1)}};
    if (ReservedExecutors() > 0) gang.groups.push_back(OperatorGroup(executor_, ReservedExecutors()));
    ApplyGangParameters(YuniKornAnnotation(driver.annotations, "schedulingPolicyParameters"), gang);
    for (std::size_t i = 0; i < std::min(parts.size(), gang.groups.size()); ++i) {
      parts[i].submit.pod.gang = gang;
      parts[i].submit.pod.task_group = gang.groups[i].name;
    }
  }

  void CheckWhatIsNotModelled() const {
    if (const auto mode = spec_.Find("mode"); mode && mode->Text() != "cluster")
      RefuseAsNotModelled(PlaceOf(*mode), fmt::format("the mode {} of {}", mode->Text(), name_));
    for (const SparkRole* role : {&driver_, &executor_}) {
      if (const auto steps = role->Property("spark.kubernetes.ROLE.pod.featureSteps"))
        RefuseAsNotModelled(PlaceOf(*steps), fmt::format("the {} of {}", steps->key(), name_));
    }
    if (const auto restart = spec_.FindAt({"restartPolicy", "type"}); restart && restart->Text() != "Never")
      context_.Warn(*restart,
                    fmt::format("not modelled: the restartPolicy of {}, whose driver is not submitted again", name_));
    if (const auto queue = spec_.FindAt({"batchSchedulerOptions", "queue"}); queue && !makes_gang_)
      context_.Warn(*queue, "the operator passes this queue on only with batchScheduler: yunikorn");
    if (const auto priority = spec_.FindAt({"batchSchedulerOptions", "priorityClassName"}))
      context_.Warn(*priority, "the operator does not pass this class on to YuniKorn; name it in driver and executor");
  }

  YamlValue metadata_;
  YamlValue spec_;
  std::string name_;
  ManifestContext& context_;
  SparkRole driver_;
  SparkRole executor_;
  std::string id_;
  bool makes_gang_;
};

}  // namespace

std::vector<WorkloadPart> ReadSparkApplication(const Workload& application, ManifestContext& context) {
  return SparkReader(application, context).Read();
}

}  // namespace ykchaos
