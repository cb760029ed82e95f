#include "harness/export/manifests.h"

#include <set>

#include <nlohmann/json.hpp>
#include <re2/re2.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/emittermanip.h>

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
    out << YAML::BeginMap;
    for (const auto& [key, member] : value.items()) {
      if (member.is_structured() && member.empty()) continue;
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
  const Controller kind = submit.pod.controller == Controller::kSpark ? Controller::kReplicaSet : submit.pod.controller;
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

std::string NodesManifest(const Roster& roster, const std::vector<std::string>& nodes) {
  std::string text;
  for (const std::string& name : nodes) {
    Json node = Labelled(NodeJson(roster, roster.FindNode(name)));
    node["spec"]["taints"].push_back({{"key", kExportKey}, {"effect", "NoSchedule"}});
    text += Document(node);
  }
  return text;
}

std::string PriorityClassesManifest(const Scenario& scenario) {
  std::set<std::string> classes;
  for (const Submit* submit : ActionsOf<Submit>(scenario)) classes.insert(PriorityClassJson(submit->pod));
  std::string text;
  for (const std::string& object : classes) text += Document(Labelled(object));
  return text;
}

std::string NamespaceManifest(const Submitter& submitter) { return Document(Labelled(NamespaceJson(submitter))); }

std::string ConfigManifest(const QueueConfig& config, const ResourceTypes& types, std::uint32_t revision) {
  return Document(Json::parse(ConfigMapJson(config, types, revision)));
}

}  // namespace ykchaos
