#include "harness/virtual/api/pod_rules.h"

#include <algorithm>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/json_fields.h"
#include "harness/virtual/api/api_error.h"

namespace ykchaos {
namespace {

// A scheduler makes the names and labels of its placeholders from what users wrote.
void ValidateNames(const nlohmann::json& metadata) {
  static const RE2 kSubdomain(R"([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)");
  static const RE2 kLabelValue(R"(([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?)");
  const std::string name = TextField(metadata, "name");
  if (name.size() > 253 || !RE2::FullMatch(name, kSubdomain))
    throw ApiRefusal(422, fmt::format("Pod \"{}\" is invalid: metadata.name: Invalid value", name));
  for (const nlohmann::json& value : Field(metadata, "labels")) {
    if (!RE2::FullMatch(value.get<std::string>(), kLabelValue))
      throw ApiRefusal(422,
                       fmt::format("Pod \"{}\" is invalid: metadata.labels: Invalid value: {}", name, value.dump()));
  }
}

void ResolvePriority(nlohmann::json& spec, const ObjectStore& store) {
  const std::string name = TextField(spec, "priorityClassName");
  const StoredObject found = store.Find(kPriorityClassKind, "", name);
  if (found == nullptr && !name.empty())
    throw ApiRefusal(403, fmt::format("pods is forbidden: no PriorityClass with name {} was found", name));
  spec["priority"] = found == nullptr ? 0 : found->value("value", 0);
  spec["preemptionPolicy"] =
      found == nullptr ? "PreemptLowerPriority" : found->value("preemptionPolicy", "PreemptLowerPriority");
}

// Every pod stays for five minutes on a node that is not ready, unless it says otherwise.
void AddDefaultTolerations(nlohmann::json& spec) {
  for (const char* key : {"node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"}) {
    const nlohmann::json& given = Field(spec, "tolerations");
    const bool has_it = std::any_of(given.begin(), given.end(), [&](const nlohmann::json& toleration) {
      const std::string its_key = TextField(toleration, "key");
      const std::string effect = TextField(toleration, "effect");
      return (its_key.empty() || its_key == key) && (effect.empty() || effect == "NoExecute");
    });
    if (has_it) continue;
    spec["tolerations"].push_back(
        {{"key", key}, {"operator", "Exists"}, {"effect", "NoExecute"}, {"tolerationSeconds", 300}});
  }
}

void RequestTheLimits(nlohmann::json& container) {
  const nlohmann::json limits = Field(Field(container, "resources"), "limits");
  for (const auto& [type, amount] : limits.items()) container["resources"]["requests"].emplace(type, amount);
}

}  // namespace

void AdmitPod(nlohmann::json& pod, const ObjectStore& store) {
  nlohmann::json& spec = pod["spec"];
  ResolvePriority(spec, store);
  ValidateNames(pod["metadata"]);
  if (Field(spec, "containers").empty()) throw ApiRefusal(422, "Pod is invalid: spec.containers: Required value");
  spec.emplace("schedulerName", "default-scheduler");
  spec.emplace("restartPolicy", "Always");
  spec.emplace("terminationGracePeriodSeconds", 30);
  AddDefaultTolerations(spec);
  for (const char* list : {"containers", "initContainers"}) {
    if (!spec.contains(list)) continue;
    for (nlohmann::json& container : spec[list]) RequestTheLimits(container);
  }
  pod["metadata"]["generation"] = 1;
  pod["status"] = {{"phase", "Pending"}};
}

void BindPod(nlohmann::json& pod, const nlohmann::json& binding, const std::string& now) {
  const std::string name = TextField(pod["metadata"], "name");
  const std::string node = TextField(Field(binding, "target"), "name");
  if (node.empty()) throw ApiRefusal(500, "target.name: Required value");
  const auto conflict = [&](const std::string& why) {
    return ApiRefusal(409,
                      fmt::format("Operation cannot be fulfilled on pods/binding \"{0}\": pod {0} {1}", name, why));
  };
  if (pod["metadata"].contains("deletionTimestamp")) throw conflict("is being deleted, cannot be assigned to a host");
  if (const std::string bound = TextField(pod["spec"], "nodeName"); !bound.empty())
    throw conflict(fmt::format("is already assigned to node \"{}\"", bound));
  pod["spec"]["nodeName"] = node;
  for (const auto& [key, value] : Field(Field(binding, "metadata"), "annotations").items())
    pod["metadata"]["annotations"][key] = value;

  nlohmann::json conditions = nlohmann::json::array();
  for (const nlohmann::json& condition : Field(pod["status"], "conditions")) {
    if (TextField(condition, "type") != "PodScheduled") conditions.push_back(condition);
  }
  conditions.push_back({{"type", "PodScheduled"}, {"status", "True"}, {"lastTransitionTime", now}});
  pod["status"]["conditions"] = std::move(conditions);
}

nlohmann::json Resized(nlohmann::json pod, const nlohmann::json& wanted) {
  nlohmann::json& containers = pod["spec"]["containers"];
  for (std::size_t i = 0; i < containers.size(); ++i)
    containers[i]["resources"] = wanted.at("spec").at("containers").at(i).at("resources");
  return pod;
}

std::optional<std::int64_t> GraceOfDelete(const nlohmann::json& pod, const nlohmann::json& delete_options) {
  const nlohmann::json& metadata = Field(pod, "metadata");
  const nlohmann::json& spec = Field(pod, "spec");
  if (metadata.contains("deletionTimestamp")) {
    const std::int64_t given = metadata.value("deletionGracePeriodSeconds", 0);
    const std::int64_t asked = delete_options.value("gracePeriodSeconds", given);
    return asked < given ? std::optional(asked) : std::nullopt;
  }
  // No kubelet has anything to stop.
  const std::string phase = TextField(Field(pod, "status"), "phase");
  if (TextField(spec, "nodeName").empty() || phase == "Succeeded" || phase == "Failed") return 0;
  return delete_options.value("gracePeriodSeconds", spec.value("terminationGracePeriodSeconds", 0));
}

}  // namespace ykchaos
