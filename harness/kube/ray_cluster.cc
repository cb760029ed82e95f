#include "harness/kube/ray_cluster.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "harness/kube/object_reader.h"
#include "harness/kube/pod_template.h"
#include "oracles/roster.h"

namespace ykchaos {
namespace {

constexpr const char* kHeadGroup = "headgroup";
constexpr const char* kSubmitterGroup = "submittergroup";

ApiContainer DefaultSubmitter() { return {.requests = {{kVcore, 500}, {kMemory, 200 * kMebibyte}}}; }

int PodsOfHosts(const YamlValue& group, int replicas) {
  const std::int64_t pods = std::int64_t{replicas} * CountOr(group, "numOfHosts", 1);
  if (pods > kMaxPods) group.Fail(fmt::format("a scenario has at most {} pods", kMaxPods));
  return static_cast<int>(pods);
}

int WorkersOf(const YamlValue& group) {
  const std::optional<YamlValue> written_most = group.Find("maxReplicas");
  const std::int64_t most =
      written_most ? written_most->Integer(0, std::numeric_limits<std::int32_t>::max()) : kMaxPods;
  const int least = CountOr(group, "minReplicas", 0);
  if (least > most) group.Fail("KubeRay refuses a minReplicas above the maxReplicas");
  const auto replicas = std::clamp<std::int64_t>(CountOr(group, "replicas", 0), least, most);
  return group.FlagOr("suspend", false) ? 0 : PodsOfHosts(group, static_cast<int>(replicas));
}

class RayReader {
 public:
  RayReader(const Workload& owner, ManifestContext& context)
      : owner_(owner), context_(context), labels_(owner.metadata.TextsOf("labels")) {}

  // The head is the first part.
  void AddCluster(const YamlValue& spec, const std::optional<ApiContainer>& beside_head = std::nullopt) {
    PodTemplate head = RayNode(spec.Get("headGroupSpec"), "head", kHeadGroup, 1);
    if (beside_head) head.pod.containers.push_back(*beside_head);
    if (spec.FlagOr("enableInTreeAutoscaling", false)) {
      head.pod.containers.push_back({.requests = AutoscalerRequest(spec)});
      context_.Warn(spec.Get("enableInTreeAutoscaling"),
                    fmt::format("not modelled: the autoscaler of {}, which keeps its first workers", owner_.name));
    }
    Add(std::move(head), kHeadGroup, 1, Controller::kRay).pod.duration.reset();
    for (const YamlValue& group : spec.ItemsOf("workerGroupSpecs")) {
      const std::string name = group.Get("groupName").Name();
      PodTemplate workers = RayNode(group, "worker", name, PodsOfHosts(group, CountOr(group, "minReplicas", 0)));
      // It waits for the head to answer.
      workers.pod.containers.push_back(
          {.role = ApiContainer::Role::kInit, .requests = {{kVcore, 200}, {kMemory, 256 * kMebibyte}}});
      Add(std::move(workers), name, WorkersOf(group), Controller::kRay).pod.duration.reset();
    }
  }

  // The Job that hands the entrypoint to the cluster once all its pods run, and ends when the entrypoint does.
  void AddSubmitter() {
    std::vector<std::string> cluster;
    cluster.reserve(parts_.size());
    for (const WorkloadPart& part : parts_) cluster.push_back(part.submit.pod.name);
    Submit& submitter = Add(SubmitterTemplate(), kSubmitterGroup, 1, Controller::kJob);
    submitter.needs = std::move(cluster);
    const std::optional<YamlValue> config = owner_.spec.Find("submitterConfig");
    submitter.job.backoff_limit = config ? CountOr(*config, "backoffLimit", 2) : 2;
  }

  // KubeRay reserves for it in every mode, also where there is no such pod.
  void ReserveForSubmitter() { Reserve(SubmitterTemplate(), kSubmitterGroup, 1); }

  std::vector<WorkloadPart> Finish() {
    if (!IsGang() || !OwnTaskGroups().empty() || parts_.empty()) return std::move(parts_);
    if (std::ranges::count(gang_.groups, 0, &TaskGroup::min_member) > 0) {
      context_.Warn(
          owner_.spec,
          fmt::format("YuniKorn ignores the task groups of {}: a worker group has no minReplicas", owner_.name));
      return std::move(parts_);
    }
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      PodSpec& pod = parts_[i].submit.pod;
      if (pod.app.ends_with(kOwnApplicationSuffix))
        RefuseAsNotModelled(PlaceOf(owner_.spec),
                            fmt::format("the gang of {}, with an application for each pod", owner_.name));
      // The first pod of an application decides its gang.
      const Gang& gang = context_.gangs.try_emplace(pod.app, gang_).first->second;
      if (gang.FindGroup(groups_[i]) == kNoTaskGroup) continue;
      pod.gang = gang;
      pod.task_group = groups_[i];
    }
    return std::move(parts_);
  }

 private:
  bool IsGang() const { return labels_.contains("ray.io/gang-scheduling-enabled"); }
  std::string OwnTaskGroups() const {
    return std::string(YuniKornAnnotation(owner_.metadata.TextsOf("annotations"), "task-groups"));
  }

  PodTemplate RayNode(const YamlValue& group, const std::string& type, const std::string& name, int least) {
    const std::string pods = fmt::format("{}-{}", owner_.name, type == "head" ? type : name + "-worker");
    PodTemplate node = ReadTemplate(group.Get("template"), pods, owner_, context_);
    if (node.pod.containers.empty()) node.where.Fail("KubeRay refuses a group with no container");
    Reserve(node, name, least);
    if (type == "head")
      ApplyGangParameters(YuniKornAnnotation(node.pod.annotations, "schedulingPolicyParameters"), gang_);
    node.pod.labels.merge(Labels{{"ray.io/cluster", owner_.name},
                                 {"ray.io/node-type", type},
                                 {"ray.io/group", name},
                                 {"ray.io/is-ray-node", "yes"}});
    return node;
  }

  PodTemplate SubmitterTemplate() const {
    if (const auto own = owner_.spec.Find("submitterPodTemplate"))
      return ReadTemplate(*own, owner_.name, owner_, context_);
    return {
        {.name = owner_.name, .name_space = owner_.metadata.TextOr("namespace"), .containers = {DefaultSubmitter()}},
        owner_.spec};
  }

  Resources AutoscalerRequest(const YamlValue& spec) const {
    const std::optional<YamlValue> own = spec.FindAt({"autoscalerOptions", "resources"});
    if (!own) return {{kVcore, 500}, {kMemory, 512 * kMebibyte}};
    Resources request;
    for (const std::string_view key : {"limits", "requests"}) {
      const Resources amounts = own->Find(key) ? ReadQuantities(own->Get(key), context_.types) : Resources();
      for (const ResourceType type : amounts.types()) request.Set(type, amounts[type]);
    }
    return request;
  }

  // A placeholder has the size of the template's main containers, without those that KubeRay adds.
  void Reserve(const PodTemplate& like, const std::string& name, int members) {
    if (!IsGang()) return;
    if (gang_.FindGroup(name) != kNoTaskGroup) like.where.Fail("there are two groups named " + name);
    TaskGroup& group = gang_.groups.emplace_back(TaskGroupLike({.name = name,
                                                                .selector = like.pod.selector,
                                                                .node_affinity = like.pod.node_affinity,
                                                                .affinity = like.pod.affinity,
                                                                .anti_affinity = like.pod.anti_affinity,
                                                                .tolerations = like.pod.tolerations},
                                                               like.where));
    group.min_member = members;
    for (const ApiContainer& container : like.pod.containers) {
      if (container.role == ApiContainer::Role::kMain) group.size += container.requests;
    }
    group.size.Prune();
    group.size.Set(kPods, 1);
  }

  Submit& Add(PodTemplate pods, const std::string& group, int count, Controller controller) {
    ApiPod& pod = pods.pod;
    pod.scheduler = "yunikorn";
    for (const auto& [from, to] :
         {std::pair("yunikorn.apache.org/app-id", "applicationId"), {"yunikorn.apache.org/queue", "queue"}}) {
      if (const std::string* value = FindLabel(labels_, from); value != nullptr && !value->empty())
        pod.labels[to] = *value;
    }
    if (IsGang()) {
      pod.annotations["yunikorn.apache.org/task-groups"] = OwnTaskGroups();
      pod.annotations["yunikorn.apache.org/task-group-name"] = group;
    }
    groups_.push_back(group);
    return parts_.emplace_back(WorkloadPart{Controlled(std::move(pods), count, controller, context_)}).submit;
  }

  const Workload& owner_;
  ManifestContext& context_;
  Labels labels_;
  Gang gang_;
  std::vector<WorkloadPart> parts_;
  // The task group of each part.
  std::vector<std::string> groups_;
};

}  // namespace

std::vector<WorkloadPart> ReadRayCluster(const Workload& cluster, ManifestContext& context) {
  RayReader reader(cluster, context);
  if (!cluster.spec.FlagOr("suspend", false)) reader.AddCluster(cluster.spec);
  return reader.Finish();
}

std::vector<WorkloadPart> ReadRayJob(const Workload& job, ManifestContext& context) {
  if (job.spec.FlagOr("suspend", false)) return {};
  const std::string mode = job.spec.TextOr("submissionMode", "K8sJobMode");
  const bool has_submitter = mode == "K8sJobMode";
  const bool has_cluster = job.spec.EntriesOf("clusterSelector").empty();
  RayReader reader(job, context);
  if (has_cluster)
    reader.AddCluster(job.spec.Get("rayClusterSpec"),
                      mode == "SidecarMode" ? std::optional(DefaultSubmitter()) : std::nullopt);
  reader.ReserveForSubmitter();
  if (has_submitter) reader.AddSubmitter();
  std::vector<WorkloadPart> parts = reader.Finish();
  context.RefuseEarlyDeadline(job.spec, job.name);
  if (const auto strategy = job.spec.Find("deletionStrategy"))
    RefuseAsNotModelled(PlaceOf(*strategy), "the deletionStrategy of " + job.name);
  if (!has_cluster || !job.spec.FlagOr("shutdownAfterJobFinishes", false)) return parts;

  if (const auto delay = job.spec.Find("ttlSecondsAfterFinished"); delay && delay->Real() > 0)
    context.Warn(*delay,
                 fmt::format("not modelled: the ttlSecondsAfterFinished of {}, whose cluster goes at once", job.name));
  // With no submitter, the head stands for the entrypoint.
  Submit& leader = (has_submitter ? parts.back() : parts.front()).submit;
  if (!has_submitter) leader.pod.duration = context.usual.duration;
  for (WorkloadPart& part : parts) {
    if (&part.submit != &leader) part.submit.ends_with = leader.pod.name;
  }
  return parts;
}

}  // namespace ykchaos
