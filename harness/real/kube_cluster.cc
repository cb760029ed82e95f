#include "harness/real/kube_cluster.h"

#include <cstdint>
#include <set>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <variant>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/json_fields.h"
#include "harness/kube/object_writer.h"

namespace ykchaos {
namespace {

using Json = nlohmann::json;

constexpr const char* kConfigMaps = "/api/v1/namespaces/default/configmaps";

HttpRequest Patch(std::string target, const Json& patch) {
  return {"PATCH", std::move(target), patch.dump(), "application/merge-patch+json"};
}

}  // namespace

HttpReply KubeCluster::Send(const HttpRequest& request, bool may_lose_race) {
  HttpReply reply = CallApiServer(request);
  if (reply.IsOk() || (may_lose_race && (reply.status == 404 || reply.status == 409))) return reply;
  throw std::runtime_error(fmt::format("the API server answered {} {} with status {}: {:.500}", request.method,
                                       request.target, reply.status, reply.body));
}

void KubeCluster::Prepare() {
  std::set<std::string> namespaces = {NamespaceJson({}, run_.scenario.types)};
  std::set<std::string> classes;
  for (const Step& step : run_.scenario.steps) {
    const auto* submit = std::get_if<Submit>(&step.action);
    if (submit == nullptr) continue;
    namespaces.insert(NamespaceJson(submit->pod.submitter, run_.scenario.types));
    classes.insert(PriorityClassJson(submit->pod));
  }
  for (const std::string& object : namespaces) Send({"POST", "/api/v1/namespaces", object}, true);
  for (const std::string& object : classes) Send({"POST", "/apis/scheduling.k8s.io/v1/priorityclasses", object});
}

void KubeCluster::SendForPod(const HttpRequest& request) {
  const HttpReply reply = Send(request, request.method != "POST");
  if (reply.IsOk()) NotePodChanged(reply.body);
}

void KubeCluster::CreatePod(PodId pod) {
  const std::string& name_space = run_.roster().Spec(pod).submitter.name_space;
  const HttpRequest request = {"POST", fmt::format("/api/v1/namespaces/{}/pods", name_space),
                               PodJson(run_.roster(), pod)};
  // The pod that this one replaces is reported as deleted a moment before its name is free, so wait for the name.
  for (int tries = run_.roster().pods()[pod].predecessor ? 100 : 0; tries > 0; --tries) {
    if (!Send({.target = link_.pods.PathOf(run_.roster().pods()[pod].predecessor)}, true).IsOk()) break;
    clock_.Sleep(10ms);
  }
  SendForPod(request);
}

void KubeCluster::Delete(PodId pod, bool at_once) {
  if (!run_.cluster.pods[pod].Exists()) return;
  Json options = {{"kind", "DeleteOptions"}, {"apiVersion", "v1"}, {"preconditions", {{"uid", link_.pods.UidOf(pod)}}}};
  if (at_once) options["gracePeriodSeconds"] = 0;
  SendForPod({"DELETE", link_.pods.PathOf(pod), options.dump()});
}

void KubeCluster::RemovePodAtOnce(PodId pod) {
  if (run_.cluster.pods[pod].Exists() && run_.cluster.pods[pod].has_finalizer)
    SendForPod(Patch(link_.pods.PathOf(pod), {{"metadata", {{"finalizers", nullptr}}}}));
  Delete(pod, true);
}

void KubeCluster::AddFinalizer(PodId pod) {
  // The API server answers 422 if the scheduler has deleted the pod meanwhile.
  const HttpReply reply =
      CallApiServer(Patch(link_.pods.PathOf(pod), {{"metadata", {{"finalizers", {"ykchaos.example/linger"}}}}}));
  if (!reply.IsOk()) return;
  run_.Record({.kind = EventKind::kFinalizerAdded, .pod = pod});
  NotePodChanged(reply.body);
}

void KubeCluster::ResizePod(PodId pod, Revision revision) {
  run_.Record({.kind = EventKind::kPodResized, .pod = pod, .other = revision});
  SendForPod(Patch(link_.pods.PathOf(pod) + "/resize", Json::parse(ResizeJson(run_.roster(), pod, revision))));
}

void KubeCluster::TouchPod(PodId pod) {
  if (!run_.cluster.pods[pod].IsLive()) return;
  run_.Record({.kind = EventKind::kPodUpdated, .pod = pod});
  Json patch;
  patch["metadata"]["annotations"]["ykchaos/updated"] = std::to_string(run_.now().count());
  SendForPod(Patch(link_.pods.PathOf(pod), patch));
}

void KubeCluster::SetPhase(PodId pod, const std::string& phase, const std::string& reason) {
  if (!run_.cluster.pods[pod].IsLive()) return;
  SendForPod(Patch(link_.pods.PathOf(pod) + "/status", {{"status", {{"phase", phase}, {"reason", reason}}}}));
}

void KubeCluster::CreateNode(NodeId node) {
  if (run_.cluster.nodes[node].exists) return;
  Send({"POST", "/api/v1/nodes", NodeJson(run_.roster(), node, run_.cluster.nodes[node].revision)});
  run_.Record({.kind = EventKind::kNodeAdded, .node = node});
}

void KubeCluster::DeleteNode(NodeId node) {
  if (!run_.cluster.nodes[node].exists) return;
  Send({"DELETE", "/api/v1/nodes/" + run_.roster().Name(node)});
  run_.Record({.kind = EventKind::kNodeRemoved, .node = node});
}

// The scheduler may be told of a change before its call returns, so the record comes first.
void KubeCluster::EditNode(NodeId node, Revision revision) {
  const std::string path = "/api/v1/nodes/" + run_.roster().Name(node);
  const NodeSpec& before = run_.SpecNow(node);
  const NodeSpec& after = run_.roster().Spec(node, revision);
  run_.Record({.kind = EventKind::kNodeEdited, .node = node, .other = revision});
  Json edited = Json::parse(NodeJson(run_.roster(), node, revision));
  edited["spec"]["unschedulable"] = run_.cluster.nodes[node].cordoned;
  // Only the status subresource takes a capacity, and it takes no taints. The last call names the revision.
  const bool has_new_capacity = after.capacity != before.capacity;
  if (after.taints != before.taints || !has_new_capacity) {
    Json first = edited;
    if (has_new_capacity) first["metadata"].erase("annotations");
    Send({"PUT", path, first.dump()});
  }
  if (has_new_capacity) Send({"PUT", path + "/status", edited.dump()});
}

void KubeCluster::SetCordoned(NodeId node, bool cordoned) {
  if (!run_.cluster.nodes[node].exists || run_.cluster.nodes[node].cordoned == cordoned) return;
  Send(Patch("/api/v1/nodes/" + run_.roster().Name(node), {{"spec", {{"unschedulable", cordoned}}}}));
  run_.Record({.kind = cordoned ? EventKind::kNodeCordoned : EventKind::kNodeUncordoned, .node = node});
}

void KubeCluster::WriteConfig(std::uint32_t config) {
  const std::string object = ConfigMapJson(*run_.history.configs[config], run_.roster().types(), config);
  Send(config == 0 ? HttpRequest{"POST", kConfigMaps, object}
                   : HttpRequest{"PUT", fmt::format("{}/yunikorn-configs", kConfigMaps), object});
  run_.Record({.kind = EventKind::kConfigWritten, .other = config});
}

}  // namespace ykchaos
