#include "harness/kube/object_writer.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/model/quantity.h"
#include "core/model/service_settings.h"
#include "harness/kube/affinity_writer.h"
#include "harness/yunikorn/config/config_writer.h"

namespace ykchaos {
namespace {

using Json = nlohmann::json;

Json Object(const char* api_version, const char* kind, const std::string& name) {
  return {{"apiVersion", api_version}, {"kind", kind}, {"metadata", {{"name", name}}}};
}

Json Quantities(Resources amounts, const ResourceTypes& types, bool with_pods = false) {
  if (!with_pods) amounts.Erase(kPods);
  Json json = Json::object();
  for (const ResourceType type : amounts.types())
    json[types.KubernetesName(type)] = FormatQuantity(amounts[type], type);
  return json;
}

std::string PriorityClassName(const PodSpec& pod) {
  return fmt::format("p{}{}{}", pod.priority, pod.preemptible ? "" : "-opt-out", pod.may_preempt ? "" : "-never");
}

void Annotate(Json& object, const std::string& key, const std::string& value) {
  object["metadata"]["annotations"]["yunikorn.apache.org/" + key] = value;
}

// The placeholders of an application may all run where its first pod may, also if the shim begins it anew with a later
// one.
const PodSpec& FirstOfItsGang(const Roster& roster, PodId member) {
  for (const PodId pod : roster.pods().ids()) {
    if (roster.Spec(pod).gang && roster.Spec(pod).app == roster.Spec(member).app) return roster.Spec(pod);
  }
  return roster.Spec(member);
}

void AddGang(Json& object, PodId pod, const Gang& gang, const Roster& roster) {
  const PodSpec& first = FirstOfItsGang(roster, pod);
  Json groups = Json::array();
  for (const TaskGroup& group : gang.groups) {
    Json& item = groups.emplace_back();
    item = {
        {"name", group.name}, {"minMember", group.min_member}, {"minResource", Quantities(group.size, roster.types())}};
    if (!group.relations.labels.empty()) item["labels"] = group.relations.labels;
    WritePlacement(PlaceholderFor(first, group), "", item);
  }
  std::string parameters = fmt::format("gangSchedulingStyle={}", kGangStyles[gang.style]);
  if (gang.timeout) parameters += fmt::format(" placeholderTimeoutInSeconds={}", *gang.timeout / 1s);
  Annotate(object, "task-groups", groups.dump());
  Annotate(object, "task-group-name", roster.Spec(pod).task_group);
  Annotate(object, "schedulingPolicyParameters", parameters);
}

void AddOwner(Json& object, const char* api_version, const char* kind, const std::string& name) {
  object["metadata"]["ownerReferences"].push_back(
      {{"apiVersion", api_version}, {"kind", kind}, {"name", name}, {"uid", name}, {"controller", true}});
}

Json ContainerJson(const PodSpec& pod, const Resources& request, const ResourceTypes& types) {
  const Json amounts = Quantities(request, types);
  // Extended resources must have a limit that equals the request.
  Json container = {{"name", "main"}, {"image", "pause"}, {"resources", {{"requests", amounts}, {"limits", amounts}}}};
  for (const HostPort& port : pod.host_ports) {
    Json& item = container["ports"].emplace_back();
    item = {{"containerPort", port.number}, {"hostPort", port.number}, {"protocol", kPortProtocols[port.protocol]}};
    if (!port.address.empty()) item["hostIP"] = port.address;
  }
  return container;
}

// A run's history is read from the scheduler's events, log and health check, so a setting that could silence them is
// left out. None of them changes scheduling.
bool CouldHideHistory(const std::string& key, const std::string& value) {
  if (!key.starts_with("log.")) return key.starts_with("event.") || key.starts_with("health.");
  const std::string level = Lower(value);
  return level != "debug" && level != "info" && level != "-1" && level != "0";
}

}  // namespace

std::string PodJson(const Roster& roster, PodId pod) {
  const PodSpec& spec = roster.Spec(pod);
  Json object = Object("v1", "Pod", roster.Name(pod));
  object["metadata"]["annotations"][kPodIdAnnotation] = std::to_string(pod.value);
  if (!spec.relations.labels.empty()) object["metadata"]["labels"] = spec.relations.labels;
  const PodEntry& entry = roster.pods()[pod];
  object["spec"]["priorityClassName"] = PriorityClassName(spec);
  object["spec"]["containers"].push_back(ContainerJson(spec, spec.request, roster.types()));
  WritePlacement(spec, spec.daemon ? roster.Name(entry.OwnNode()) : "", object["spec"]);
  if (entry.starts_on) object["spec"]["nodeName"] = roster.Name(entry.starts_on);
  if (spec.is_static) AddOwner(object, "v1", "Node", roster.Name(entry.OwnNode()));
  if (spec.daemon) AddOwner(object, "apps/v1", "DaemonSet", spec.name);
  if (spec.foreign) return object.dump();
  object["spec"]["schedulerName"] = "yunikorn";
  Annotate(object, "app-id", spec.app);
  if (!spec.queue.empty()) Annotate(object, "queue", spec.queue);
  Annotate(object, "user.info",
           Json{{"user", spec.submitter.user}, {"groups", spec.submitter.EffectiveGroups()}}.dump());
  if (spec.gang) AddGang(object, pod, *spec.gang, roster);
  return object.dump();
}

std::string ResizeJson(const Roster& roster, PodId pod, Revision revision) {
  Json patch;
  patch["spec"]["containers"].push_back(ContainerJson(roster.Spec(pod), roster.Request(pod, revision), roster.types()));
  return patch.dump();
}

std::string NodeJson(const Roster& roster, NodeId node, Revision revision) {
  const NodeSpec& spec = roster.Spec(node, revision);
  Json object = Object("v1", "Node", roster.Name(node));
  if (revision != 0) object["metadata"]["annotations"][kRevisionAnnotation] = std::to_string(revision);
  object["metadata"]["labels"] = spec.labels;
  object["metadata"]["labels"].emplace(kOsLabel, "linux");
  object["metadata"]["labels"][kHostnameLabel] = roster.Name(node);
  for (const Taint& taint : spec.taints)
    object["spec"]["taints"].push_back(
        {{"key", taint.key}, {"value", taint.value}, {"effect", kTaintEffects[taint.effect]}});
  object["status"]["capacity"] = object["status"]["allocatable"] = Quantities(spec.capacity, roster.types(), true);
  object["status"]["conditions"].push_back({{"type", "Ready"}, {"status", "True"}});
  return object.dump();
}

std::string NamespaceJson(const Submitter& submitter, const ResourceTypes& types) {
  Json object = Object("v1", "Namespace", submitter.name_space);
  if (!submitter.parent_queue.empty()) Annotate(object, "parentqueue", submitter.parent_queue);
  const NamespaceQuota& quota = submitter.quota;
  for (const auto& [key, amounts] :
       {std::pair("namespace.quota", &quota.max), {"namespace.guaranteed", &quota.guaranteed}}) {
    if (!amounts->empty()) Annotate(object, key, Quantities(*amounts, types, true).dump());
  }
  if (quota.max_applications > 0) Annotate(object, "namespace.maxApps", std::to_string(quota.max_applications));
  return object.dump();
}

std::string PriorityClassJson(const PodSpec& pod) {
  Json object = Object("scheduling.k8s.io/v1", "PriorityClass", PriorityClassName(pod));
  object["value"] = pod.priority;
  if (!pod.may_preempt) object["preemptionPolicy"] = "Never";
  Annotate(object, "allow-preemption", pod.preemptible ? "true" : "false");
  return object.dump();
}

std::string ConfigMapJson(const QueueConfig& config, const ResourceTypes& types, std::uint32_t revision) {
  Json object = Object("v1", "ConfigMap", "yunikorn-configs");
  object["metadata"]["annotations"][kRevisionAnnotation] = std::to_string(revision);
  for (const auto& [key, value] : config.settings) {
    if (!CouldHideHistory(key, value)) object["data"][key] = value;
  }
  object["data"][ServiceSettings::Of(config.settings).QueueKey()] = QueueConfigText(config, types);
  return object.dump();
}

}  // namespace ykchaos
