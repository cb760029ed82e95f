#include "harness/real/pod_mirror.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/json_fields.h"
#include "harness/kube/object_writer.h"

namespace ykchaos {
namespace {

FailReason ReasonOf(const std::string& reason) {
  if (reason.starts_with("OutOf")) return FailReason::kOutOfRoom;
  return kFailReasons.Find(reason).value_or(FailReason::kUnknown);
}

PodId Lookup(const std::map<std::string, PodId>& pods, const std::string& key) {
  const auto found = pods.find(key);
  return found == pods.end() ? PodId() : found->second;
}

}  // namespace

bool IsBeingRemoved(const nlohmann::json& metadata) {
  return metadata.value("deletionGracePeriodSeconds", -1) == 0 && Field(metadata, "finalizers").empty();
}

PodId PodMirror::ByUid(const std::string& uid) const { return Lookup(by_uid_, uid); }
PodId PodMirror::ByName(const std::string& name) const { return Lookup(by_name_, name); }

PodId PodMirror::ExpectPlaceholder(const std::string& name, const std::string& app, const std::string& task_group,
                                   const std::string& owner_uid) {
  if (const PodId repeated = ByName(name)) return repeated;
  const PodId pod = run_.roster().MintPlaceholder(app, task_group, ByUid(owner_uid));
  if (pod) by_name_[name] = pod;
  return pod;
}

std::vector<std::string> PodMirror::ClusterNamesOf(PodId pod) const {
  if (pod.value >= known_.size() || known_[pod].uid.empty()) return {};
  const Known& known = known_[pod];
  return {known.uid, known.path.substr(known.path.rfind('/') + 1)};
}

PodId PodMirror::Identify(const nlohmann::json& metadata) {
  const std::string uid = metadata.value("uid", "");
  if (const PodId pod = ByUid(uid)) return pod;
  const std::string name = metadata.value("name", "");
  const std::string id = Field(metadata, "annotations").value(kPodIdAnnotation, "");
  PodId pod = id.empty() ? ByName(name) : PodId(std::stoul(id));
  if (!pod) return pod;
  // The shim's client repeated a create after the placeholder had gone.
  if (id.empty() && !known_.Ensure(pod).uid.empty()) pod = run_.roster().MintSuccessor(pod);
  known_.Ensure(pod) = {uid, fmt::format("/api/v1/namespaces/{}/pods/{}", metadata.value("namespace", ""), name)};
  by_uid_[uid] = by_name_[name] = pod;
  run_.Record({.kind = EventKind::kPodCreated, .pod = pod});
  return pod;
}

PodId PodMirror::Observe(const nlohmann::json& object, bool deleted) {
  const nlohmann::json& metadata = Field(object, "metadata");
  const PodId pod = Identify(metadata);
  if (!pod || !run_.cluster.pods[pod].Exists()) return pod;
  const std::uint64_t version = std::stoull(metadata.value("resourceVersion", "0"));
  if (version < known_[pod].version) return pod;
  known_[pod].version = version;

  const NodeId node = run_.roster().FindNode(Field(object, "spec").value("nodeName", ""));
  if (node && !run_.cluster.pods[pod].node) run_.Record({.kind = EventKind::kPodBound, .pod = pod, .node = node});
  ObserveStatus(pod, Field(object, "status"));
  const int grace = metadata.value("deletionGracePeriodSeconds", -1);
  if (deleted || IsBeingRemoved(metadata)) {
    run_.Record({.kind = EventKind::kPodDeleted, .pod = pod});
  } else if (grace >= 0 && node && !run_.cluster.pods[pod].terminating) {
    run_.Record({.kind = EventKind::kPodTerminating, .pod = pod, .node = node});
  }
  return pod;
}

void PodMirror::ObserveStatus(PodId pod, const nlohmann::json& status) {
  const ClusterPod before = run_.cluster.pods[pod];
  if (!before.IsLive()) return;
  const std::string phase = status.value("phase", "");
  if (phase == "Running" && before.state == PodState::kPending) {
    run_.Record({.kind = EventKind::kPodStarted, .pod = pod, .node = before.node});
  } else if (phase == "Succeeded") {
    run_.Record({.kind = EventKind::kPodSucceeded, .pod = pod, .node = before.node});
  } else if (phase == "Failed") {
    run_.Record({.kind = EventKind::kPodFailed,
                 .detail = Detail(ReasonOf(status.value("reason", ""))),
                 .pod = pod,
                 .node = before.node});
  }
  for (const nlohmann::json& condition : Field(status, "conditions")) {
    if (!before.unschedulable && condition.value("reason", "") == "Unschedulable") {
      run_.Record({.kind = EventKind::kPodUnschedulable, .pod = pod});
    }
  }
}

}  // namespace ykchaos
