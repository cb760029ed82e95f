#include "harness/yunikorn/dump/kube_pod_reader.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/model/quantity.h"

namespace ykchaos {
namespace {

class KubePodReader {
 public:
  explicit KubePodReader(ClusterDump& dump) : dump_(dump), pool_(dump.pool) {}

  KubePod Read(JsonValue object) {
    ForEachField(object, [&](std::string_view key, JsonValue value) { ReadField(key, value); });
    traits_.app =
        app_sources_.empty() ? fmt::format("yunikorn-{}-autogen", traits_.name_space) : app_sources_.begin()->second;
    if (!traits_.is_ours) traits_.app.clear();
    // A DaemonSet pod's affinity is its required node.
    traits_.has_other_constraints |= has_affinity_ && !traits_.is_daemon;
    pod_.traits = &*dump_.traits.insert(std::move(traits_)).first;
    request_.RaiseTo(at_start_);
    request_.Set(kPods, 1);
    pod_.request = pool_.Amounts(request_.Prune());
    if (pod_.uid.empty()) throw BadValue("a pod has no uid");
    return pod_;
  }

 private:
  void ReadField(std::string_view key, JsonValue value) {
    if (key == "metadata" || key == "spec") {
      ForEachField(value, [&](std::string_view inner, JsonValue field) { ReadOwnField(inner, field); });
    } else {
      ReadOwnField(key, value);
    }
  }

  void ReadOwnField(std::string_view key, JsonValue value) {
    if (key == "uid")
      pod_.uid = pool_.Text(TextOf(value));
    else if (key == "name")
      pod_.name = pool_.Text(TextOf(value));
    else if (key == "namespace")
      traits_.name_space = TextOf(value);
    else if (key == "nodeName")
      pod_.node = pool_.Text(TextOf(value));
    else if (key == "generateName")
      traits_.has_controller = true;
    else if (key == "creationTimestamp")
      pod_.created = std::min(TimeOfText(value), kNever / 2);
    else if (key == "deletionTimestamp")
      pod_.is_terminating = !value.is_null();
    else if (key == "labels" || key == "annotations")
      ForEachField(value, [&](std::string_view name, JsonValue text) { ReadTag(name, text); });
    else if (key == "ownerReferences")
      ForEachItem(value, [&](JsonValue owner) { ReadOwner(owner); });
    else if (key == "schedulerName")
      traits_.is_ours = TextOf(value) == "yunikorn";
    else if (key == "priority")
      traits_.priority = static_cast<std::int32_t>(std::int64_t(value));
    else if (key == "priorityClassName")
      traits_.priority_class = TextOf(value);
    else if (key == "preemptionPolicy")
      traits_.may_preempt = TextOf(value) != "Never";
    else if (key == "nodeSelector")
      traits_.selector = LabelsOf(value);
    else if (key == "tolerations")
      ForEachItem(value, [&](JsonValue toleration) { ReadToleration(toleration); });
    else if (key == "schedulingGates")
      traits_.is_gated = HasContent(value);
    else if (key == "affinity")
      has_affinity_ = HasContent(value);
    else if (key == "topologySpreadConstraints" || key == "resourceClaims")
      traits_.has_other_constraints |= HasContent(value);
    else if (key == "volumes")
      ForEachItem(value, [&](JsonValue volume) {
        WithField(volume, "persistentVolumeClaim", [&](JsonValue) { traits_.has_other_constraints = true; });
      });
    else if (key == "containers" || key == "initContainers")
      ForEachItem(value, [&](JsonValue container) { ReadContainer(container, key == "initContainers"); });
    else if (key == "overhead")
      request_ += Quantities(value);
    else if (key == "status")
      ForEachField(value, [&](std::string_view inner, JsonValue field) { ReadStatus(inner, field); });
  }

  void ReadTag(std::string_view name, JsonValue text) {
    if (name == "yunikorn.apache.org/app-id")
      app_sources_.emplace(0, TextOf(text));
    else if (name == "applicationId")
      app_sources_.emplace(1, TextOf(text));
    else if (name == "spark-app-selector")
      app_sources_.emplace(2, TextOf(text));
    else if (name == "yunikorn.apache.org/queue" || (name == "queue" && traits_.queue.empty()))
      traits_.queue = TextOf(text);
    else if (name == "yunikorn.apache.org/task-group-name")
      traits_.task_group = TextOf(text);
    else if (name == "yunikorn.apache.org/schedulingPolicyParameters")
      traits_.gang_parameters = TextOf(text);
    else if (name == "yunikorn.apache.org/allow-preemption")
      traits_.preemptible = TextOf(text) != "false";
    else if (name.ends_with("yunikorn.apache.org/placeholder"))
      traits_.is_placeholder = TextOf(text) == "true";
    else if (name == "kubernetes.io/config.mirror")
      traits_.is_static = true;
    else if (name == "pod-template-generation")
      traits_.is_daemon = true;
  }

  void ReadOwner(JsonValue owner) {
    WithField(owner, "kind", [&](JsonValue value) {
      const std::string_view kind = TextOf(value);
      traits_.is_daemon |= kind == "DaemonSet";
      traits_.is_static |= kind == "Node";
      traits_.has_controller |= kind != "Node" && kind != "Pod";
    });
  }

  void ReadToleration(JsonValue toleration) {
    std::string_view key;
    std::string_view effect;
    ForEachField(toleration, [&](std::string_view name, JsonValue value) {
      if (name == "key") key = TextOf(value);
      if (name == "effect") effect = TextOf(value);
    });
    if (effect == "PreferNoSchedule") return;
    if (key.empty()) traits_.tolerates_all = true;
    if (!key.empty()) traits_.tolerations.insert({std::string(key)});
  }

  Resources Quantities(JsonValue map) {
    Resources amounts;
    ForEachField(map, [&](std::string_view name, JsonValue text) {
      const std::int64_t amount = ParseKubernetesQuantity(TextOf(text), name == "cpu" ? kVcore : kMemory);
      if (amount > 0) amounts.Set(pool_.types.InternKubernetes(name), amount);
    });
    return amounts;
  }

  void ReadContainer(JsonValue container, bool is_init) {
    Resources request;
    ForEachField(container, [&](std::string_view key, JsonValue value) {
      if (key == "resources") WithField(value, "requests", [&](JsonValue requests) { request = Quantities(requests); });
      if (key == "restartPolicy" && TextOf(value) == "Always") is_init = false;
      if (key == "ports")
        ForEachItem(value, [&](JsonValue port) {
          WithField(port, "hostPort", [&](JsonValue) { traits_.has_other_constraints = true; });
        });
    });
    if (!is_init) request_ += request;
    at_start_.RaiseTo(request);
  }

  void ReadStatus(std::string_view key, JsonValue value) {
    if (key == "phase") pod_.state = kPodStates.Find(Lower(TextOf(value))).value_or(PodState::kRunning);
    if (key == "conditions") ForEachItem(value, [&](JsonValue condition) { ReadCondition(condition); });
    if (pod_.state == PodState::kUnborn) pod_.state = PodState::kRunning;
  }

  void ReadCondition(JsonValue condition) {
    std::string_view type;
    std::string_view status;
    std::string_view reason;
    Time changed = kNever;
    ForEachField(condition, [&](std::string_view key, JsonValue value) {
      if (key == "type")
        type = TextOf(value);
      else if (key == "status")
        status = TextOf(value);
      else if (key == "reason")
        reason = TextOf(value);
      else if (key == "lastTransitionTime")
        changed = TimeOfText(value);
    });
    if (type == "PodScheduled" && status == "True") pod_.scheduled = changed == kNever ? 0s : changed;
    if (type == "PodScheduled" && reason == "Unschedulable") pod_.is_unschedulable = true;
    if (type == "Ready" && (reason == "PodCompleted" || reason == "PodFailed")) pod_.ended = changed;
  }

  ClusterDump& dump_;
  Pool& pool_;
  KubePod pod_;
  PodTraits traits_;
  // By precedence.
  std::map<int, std::string> app_sources_;
  Resources request_;
  Resources at_start_;
  bool has_affinity_ = false;
};

}  // namespace

KubePod ReadKubePod(JsonValue object, ClusterDump& dump) { return KubePodReader(dump).Read(object); }

void AddPodList(ClusterDump& dump, std::string text, const std::string& file) {
  WalkJsonFile(std::move(text), file, "a pod list", [&](std::string_view key, JsonValue value) {
    if (key != "items") return;
    std::vector<KubePod>& pods = dump.listed_pods.emplace();
    ForEachItem(value, [&](JsonValue item) { pods.push_back(ReadKubePod(item, dump)); });
  });
  if (!dump.listed_pods)
    throw InputError({file, 1}, "is not a pod list: it has no items. Write it with kubectl get pods -A -o json");
}

}  // namespace ykchaos
