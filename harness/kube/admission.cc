#include "harness/kube/admission.h"

#include <string>

#include <fmt/core.h>

#include "harness/kube/object_reader.h"

namespace ykchaos {
namespace {

bool IsTakenOver(const ApiPod& pod, const NamespaceRules& rules, const SettingTexts& settings) {
  // YuniKorn's own pods have this label.
  if (const auto app = pod.labels.find("app"); app != pod.labels.end() && app->second == "yunikorn") return false;
  return rules.enables_yunikorn.value_or(AdmissionProcesses(settings, pod.name_space));
}

void ApplyLimitRange(ApiPod& pod, const NamespaceRules& rules, const YamlValue& where, const ResourceTypes& types) {
  for (ApiContainer& container : pod.containers) {
    Resources& requests = container.requests;
    for (const ResourceType type : rules.default_request.types()) {
      if (!requests.Has(type)) requests.Set(type, rules.default_request[type]);
      if (requests[type] >= rules.least_request[type] &&
          (!rules.most_request.Has(type) || requests[type] <= rules.most_request[type]))
        continue;
      where.Fail(fmt::format("Kubernetes would refuse {}: its {} is outside the LimitRange of the namespace {}",
                             pod.name, types.KubernetesName(type), pod.name_space));
    }
  }
}

void ApplyRuntimeClass(ApiPod& pod, const YamlValue& where, ManifestContext& context) {
  const auto found = context.runtime_classes.find(pod.runtime_class);
  if (found == context.runtime_classes.end()) {
    // A pod that was exported from a cluster has what its class added.
    if (pod.runtime_class.empty() || !pod.uid.empty() || !pod.overhead.empty()) return;
    where.Fail(
        fmt::format("the runtimeClassName of {} can add to its size and choose its nodes, and no apply of this "
                    "scenario has the RuntimeClass '{:.80}'",
                    pod.name, pod.runtime_class));
  }
  if (const auto overhead = found->second.FindAt({"overhead", "podFixed"}))
    pod.overhead = ReadQuantities(*overhead, context.types);
  if (const auto scheduling = found->second.Find("scheduling")) pod = ReadPod(*scheduling, context.types, pod);
}

void ApplyPriorityClass(ApiPod& pod, const YamlValue& where, const ManifestContext& context) {
  const auto found = context.classes.find(pod.priority_class);
  if (found == context.classes.end()) {
    if (pod.priority) return;
    where.Fail(fmt::format("no apply of this scenario has the PriorityClass '{:.80}'", pod.priority_class));
  }
  const PriorityClass& of_class = found->second;
  if (!pod.priority) pod.priority = of_class.value;
  pod.may_preempt = pod.may_preempt && of_class.may_preempt;
  if (!AllowsPreemption(pod))
    pod.annotations["yunikorn.apache.org/allow-preemption"] = of_class.preemptible ? "true" : "false";
}

}  // namespace

void Admit(ApiPod& pod, const YamlValue& where, ManifestContext& context) {
  if (pod.name_space.empty()) pod.name_space = context.usual.submitter.name_space;
  const NamespaceRules& rules = context.namespaces[pod.name_space];
  for (const auto& [place, what] : rules.not_modelled) RefuseAsNotModelled(PlaceOf(place), what);
  ApplyLimitRange(pod, rules, where, context.types);
  ApplyRuntimeClass(pod, where, context);
  ApplyPriorityClass(pod, where, context);

  // A node and a scheduler's name together describe a pod which that scheduler has already placed.
  const bool is_placed = !pod.node.empty() && !pod.scheduler.empty();
  if (pod.scheduler.empty()) pod.scheduler = "default-scheduler";
  if (is_placed || IsForYuniKorn(pod) || !IsTakenOver(pod, rules, context.settings)) return;
  if (pod.scheduler != "default-scheduler")
    context.Warn(where,
                 fmt::format("the admission controller takes {} from the scheduler {}", pod.name, pod.scheduler));
  pod.scheduler = "yunikorn";
}

}  // namespace ykchaos
