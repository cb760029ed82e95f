#include "harness/kube/api_objects.h"

#include <algorithm>

namespace ykchaos {
namespace {

Resources ContainerRequest(const ApiPod& pod, const ApiContainer& container) {
  const auto status = std::ranges::find(pod.container_statuses, container.name, &ApiContainerStatus::name);
  if (status == pod.container_statuses.end()) return container.requests;
  const ApiCondition* resize = pod.Condition("PodResizePending");
  const std::optional<Resources>& in_effect = status->in_effect;
  if (in_effect && resize != nullptr && resize->reason == "Infeasible") return *in_effect;
  return Resources(container.requests).RaiseTo(status->allocated).RaiseTo(in_effect.value_or(Resources()));
}

bool IsOwnedBy(const ApiPod& pod, std::string_view kind) { return std::ranges::count(pod.owner_kinds, kind) > 0; }

}  // namespace

Resources ApiPod::Request() const {
  // Init containers run one by one, each beside the sidecars that are listed before it.
  Resources running;
  Resources sidecars;
  Resources starting;
  TypeSet requested;
  for (const ApiContainer& container : containers) {
    const Resources own = ContainerRequest(*this, container);
    requested = requested | own.types();
    if (container.role == ApiContainer::Role::kMain) running += own;
    if (container.role == ApiContainer::Role::kSidecar) sidecars += own;
    if (container.role == ApiContainer::Role::kInit) starting.RaiseTo(sidecars + own);
  }
  Resources request = (running + sidecars).RaiseTo(starting);
  // A pod-level limit stands in for a missing request. For CPU and memory, the containers' requests come before it.
  for (const ResourceType type : own_limits.types()) {
    if (!requested.Has(type) || (type != kVcore && type != kMemory)) request.Set(type, own_limits[type]);
  }
  for (const ResourceType type : own_requests.types()) request.Set(type, own_requests[type]);
  request += overhead;
  request.Set(kPods, 1);
  return request.Prune();
}

HostPorts ApiPod::PortsOnHost() const {
  HostPorts taken;
  for (const ApiPort& port : ports) {
    HostPort on_host = port.on_host;
    if (host_network) on_host.number = port.container_port;
    if (on_host.number > 0) taken.insert(std::move(on_host));
  }
  return taken;
}

const ApiCondition* ApiPod::Condition(std::string_view type) const {
  const auto found = std::ranges::find(conditions, type, &ApiCondition::type);
  return found == conditions.end() ? nullptr : &*found;
}

bool ApiPod::IsDaemon() const { return IsOwnedBy(*this, "DaemonSet") || labels.contains("pod-template-generation"); }

bool ApiPod::IsStatic() const {
  return IsOwnedBy(*this, "Node") || annotations.contains("kubernetes.io/config.mirror");
}

std::optional<Controller> ApiPod::ReplacedBy() const {
  if (IsDaemon()) return Controller::kDaemonSet;
  if (IsOwnedBy(*this, "StatefulSet") || labels.contains("statefulset.kubernetes.io/pod-name"))
    return Controller::kStatefulSet;
  if (IsOwnedBy(*this, "Job") || labels.contains("batch.kubernetes.io/job-name") || labels.contains("job-name"))
    return Controller::kJob;
  if (const auto role = labels.find("spark-role"); role != labels.end())
    return role->second == "executor" ? std::optional(Controller::kSpark) : std::nullopt;
  const bool has_controller =
      std::ranges::any_of(owner_kinds, [](const std::string& kind) { return kind != "Node" && kind != "Pod"; });
  if (has_controller || !generate_name.empty()) return Controller::kReplicaSet;
  return std::nullopt;
}

}  // namespace ykchaos
