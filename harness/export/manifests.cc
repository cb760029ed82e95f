#include "harness/export/manifests.h"

#include <set>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/emittermanip.h>

#include "core/model/quantity.h"
#include "harness/kube/object_writer.h"
#include "harness/scenario/scenario_edits.h"

namespace ykchaos {
namespace {

using Json = nlohmann::json;

// The label of all that an export creates, and the taint that keeps other pods off its nodes.
constexpr const char* kExportKey = "ykchaos/export";
constexpr const char* kSubmitLabel = "ykchaos/submit";

void Emit(const Json& value, YAML::Emitter& out) {
  // kubectl reads YAML 1.1, in which a bare `true`, `no` or `1` is no string.
  static const RE2 kPlain("[A-Za-z][-A-Za-z0-9./_]*");
  static const RE2 kKeyword("(?i)y|n|yes|no|on|off|true|false|null");
  if (value.is_object()) {
    // An empty selector matches everything, so it must stay.
    out << (value.empty() ? YAML::Flow : YAML::Block) << YAML::BeginMap;
    for (const auto& [key, member] : value.items()) {
      if (member.is_array() && member.empty()) continue;
      Emit(key, out << YAML::Key);
      Emit(member, out << YAML::Value);
    }
    out << YAML::EndMap;
  } else if (value.is_array()) {
    out << YAML::BeginSeq;
    for (const Json& item : value) Emit(item, out);
    out << YAML::EndSeq;
  } else if (value.is_string()) {
    const auto& text = value.get_ref<const std::string&>();
    if (text.ends_with('\n')) {
      out << YAML::Literal << text.substr(0, text.size() - 1);
    } else if (RE2::FullMatch(text, kPlain) && !RE2::FullMatch(text, kKeyword)) {
      out << text;
    } else {
      out << (text.find('"') == std::string::npos ? YAML::DoubleQuoted : YAML::SingleQuoted) << text;
    }
  } else {
    out << value.dump();
  }
}

std::string Document(const Json& object) {
  YAML::Emitter out;
  Emit(object, out);
  return std::string("---\n") + out.c_str() + "\n";
}

Json Labelled(const std::string& object_json) {
  Json object = Json::parse(object_json);
  object["metadata"]["labels"][kExportKey] = "true";
  return object;
}

// For a pod's spec, and for a task group.
void KeepToOurNodes(Json& spec) {
  spec["nodeSelector"][kExportKey] = "true";
  spec["tolerations"].push_back({{"key", kExportKey}, {"operator", "Exists"}});
}

Json ExportedPod(const Roster& roster, PodId pod) {
  const PodSpec& spec = roster.Spec(pod);
  Json object = Labelled(PodJson(roster, pod));
  object["metadata"]["namespace"] = spec.submitter.name_space;
  KeepToOurNodes(object["spec"]);
  Json& annotations = object["metadata"]["annotations"];
  annotations.erase(kPodIdAnnotation);
  if (spec.duration) annotations["ykchaos/runs-for-ms"] = std::to_string(*spec.duration / 1ms);
  if (spec.grace > 0s) annotations["ykchaos/stops-in-ms"] = std::to_string(spec.grace / 1ms);
  if (const auto groups_text = annotations.find("yunikorn.apache.org/task-groups"); groups_text != annotations.end()) {
    Json groups = Json::parse(groups_text->get<std::string>());
    for (Json& group : groups) {
      KeepToOurNodes(group);
      group["labels"][kExportKey] = "true";
    }
    *groups_text = groups.dump();
  }
  // The garbage collector deletes a pod whose owner does not exist, unless it does not know the owner's API group.
  // YuniKorn looks only at the kind.
  if (object["metadata"].contains("ownerReferences")) {
    for (Json& owner : object["metadata"]["ownerReferences"]) owner["apiVersion"] = "ykchaos.invalid/v1";
  }
  return object;
}

Json ControllerOf(const Submit& submit, Json pod) {
  const Controller kind = submit.pod.controller >= Controller::kSpark ? Controller::kReplicaSet : submit.pod.controller;
  Json object = {{"apiVersion", kind == Controller::kJob ? "batch/v1" : "apps/v1"},
                 {"kind", kControllers[kind]},
                 {"metadata", {{"name", submit.pod.name}, {"namespace", submit.pod.submitter.name_space}}}};
  object["metadata"]["labels"][kExportKey] = "true";
  for (const char* key : {"name", "namespace"}) pod["metadata"].erase(key);
  pod["metadata"].erase("ownerReferences");
  pod["metadata"]["labels"][kSubmitLabel] = submit.pod.name;
  Json& spec = object["spec"];
  spec["template"] = {{"metadata", pod["metadata"]}, {"spec", pod["spec"]}};
  if (kind == Controller::kJob) {
    spec["template"]["spec"]["restartPolicy"] = "Never";
    spec["parallelism"] = submit.count;
    spec["backoffLimit"] = submit.job.backoff_limit;
    spec["podReplacementPolicy"] = kPodReplacements[submit.job.replacement];
    if (submit.completions > 0) spec["completions"] = submit.completions;
    if (submit.job.deadline)
      spec["activeDeadlineSeconds"] = std::chrono::ceil<std::chrono::seconds>(*submit.job.deadline).count();
    return object;
  }
  spec["selector"]["matchLabels"][kSubmitLabel] = submit.pod.name;
  if (kind != Controller::kDaemonSet) spec["replicas"] = submit.count;
  if (kind == Controller::kStatefulSet) {
    spec["serviceName"] = submit.pod.name;
    spec["podManagementPolicy"] = submit.ordered ? "OrderedReady" : "Parallel";
  }
  return object;
}

Json ExportedNode(const Roster& roster, NodeId node, OsLabel os_label) {
  Json object = Labelled(NodeJson(roster, node));
  if (os_label == OsLabel::kLeftOut) object["metadata"]["labels"].erase(kOsLabel);
  object["spec"]["taints"].push_back({{"key", kExportKey}, {"effect", "NoSchedule"}});
  return object;
}

Json PatchOperation(const char* operation, const std::string& path, const Json& value) {
  return {{"op", operation}, {"path", path}, {"value", value}};
}

}  // namespace

bool HasController(const Submit& submit) {
  // Only a DaemonSet makes a pod that YuniKorn takes for a daemon, and it makes one for a node.
  const bool is_one_daemon = submit.pod.daemon && submit.count == 1;
  return submit.pod.recreate && submit.running.empty() && !submit.pod.is_static &&
         (submit.pod.controller == Controller::kDaemonSet ? is_one_daemon : !submit.pod.daemon);
}

std::vector<std::string> ManifestsOf(const Submit& submit, Roster& roster) {
  PodGroup& group = roster.GroupFor(submit.pod);
  std::vector<std::string> manifests;
  for (int i = 0; i < submit.count; ++i) {
    const Json pod = ExportedPod(
        roster, roster.MintPod(group, submit.running.empty() ? NodeId() : roster.FindNode(submit.running[i])));
    if (HasController(submit)) return {Document(ControllerOf(submit, pod))};
    manifests.push_back(Document(pod));
  }
  return manifests;
}

std::string NodesManifest(const Roster& roster, const std::vector<std::string>& nodes, OsLabel os_label) {
  std::string text;
  for (const std::string& name : nodes) text += Document(ExportedNode(roster, roster.FindNode(name), os_label));
  return text;
}

NodePatches ApplyEdit(const EditNode& edit, Roster& roster, OsLabel os_label) {
  const NodeId node = roster.FindNode(edit.node);
  NodeSpec spec = roster.Spec(node);
  for (const ResourceType type : edit.capacity.types()) spec.capacity.Set(type, edit.capacity[type]);
  spec.capacity.Prune();
  spec.labels = edit.labels.value_or(spec.labels);
  spec.taints = edit.taints.value_or(spec.taints);
  roster.Revise(node, roster.AddRevision(std::move(spec)));
  const Json edited = ExportedNode(roster, node, os_label);
  const auto patch = [&](std::initializer_list<std::pair<bool, const char*>> parts) {
    Json operations;
    for (const auto& [has_changed, path] : parts) {
      if (has_changed) operations.push_back(PatchOperation("add", path, edited.at(Json::json_pointer(path))));
    }
    return operations.empty() ? "" : operations.dump();
  };
  return {patch({{edit.labels.has_value(), "/metadata/labels"}, {edit.taints.has_value(), "/spec/taints"}}),
          patch({{!edit.capacity.empty(), "/status/capacity"}, {!edit.capacity.empty(), "/status/allocatable"}})};
}

std::vector<std::string> ResizePatches(const Resources& request, const ResourceTypes& types) {
  std::vector<std::string> patches;
  for (const ResourceType type : request.types()) {
    Json operations;
    for (const char* part : {"requests", "limits"}) {
      operations.push_back(
          PatchOperation("replace", fmt::format("/spec/containers/0/resources/{}/{}", part, types.KubernetesName(type)),
                         FormatQuantity(request[type], type)));
    }
    patches.push_back(operations.dump());
  }
  return patches;
}

std::string PriorityClassesManifest(const Scenario& scenario) {
  std::set<std::string> classes;
  for (const Submit* submit : ActionsOf<Submit>(scenario)) classes.insert(PriorityClassJson(submit->pod));
  std::string text;
  for (const std::string& object : classes) text += Document(Labelled(object));
  return text;
}

std::string NamespaceManifest(const Submitter& submitter, const ResourceTypes& types) {
  return Document(Labelled(NamespaceJson(submitter, types)));
}

std::string ConfigManifest(const QueueConfig& config, const ResourceTypes& types, std::uint32_t revision) {
  return Document(Json::parse(ConfigMapJson(config, types, revision)));
}

}  // namespace ykchaos
