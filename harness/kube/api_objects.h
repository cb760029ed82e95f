// Pods and nodes as Kubernetes has them, cut down to what matters for scheduling.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/cluster_spec.h"
#include "oracles/cluster_state.h"

namespace ykchaos {

struct ApiContainer {
  // A sidecar is an init container that keeps running.
  enum class Role : std::uint8_t { kMain, kInit, kSidecar };

  std::string name;
  Role role = Role::kMain;
  // With the limit for each type that has no request, as the API server fills it in.
  Resources requests;
  // Its command and arguments, each followed by a space.
  std::string command;
};

struct ApiPort {
  int container_port = 0;
  // Its number is 0 if the manifest gives no hostPort.
  HostPort on_host;
};

// While a pod is resized in place, what its node has granted to a container differs from what the spec asks for.
struct ApiContainerStatus {
  std::string name;
  Resources allocated;
  std::optional<Resources> in_effect;
};

struct ApiCondition {
  std::string type;
  std::string status;
  std::string reason;
  std::string message;
  // RFC 3339, or empty.
  std::string changed;
};

// A field that can keep a pod off a node with room, and that is not modelled.
struct HardConstraint {
  // Such as "resourceClaims".
  std::string_view field;
  // The line in the manifest. It is 0 for JSON, whose reader keeps no lines.
  int line = 0;
};

struct ApiPod {
  // What the shim asks the core for: `pods: 1`, and no type that is 0.
  Resources Request() const;
  // With hostNetwork, every container port is a host port.
  HostPorts PortsOnHost() const;
  // Null if it has none of this type.
  const ApiCondition* Condition(std::string_view type) const;
  // The shim's cache leaves out owners, so these two also go by what the owner writes on its pods.
  bool IsDaemon() const;
  bool IsStatic() const;
  // The controller that would replace the pod. A pod without an owner has none.
  std::optional<Controller> ReplacedBy() const;

  std::string uid;
  std::string name;
  std::string generate_name;
  std::string name_space;
  // RFC 3339, or empty.
  std::string created;
  bool is_terminating = false;
  Labels labels;
  Labels annotations;
  std::vector<std::string> owner_kinds;

  std::string scheduler;
  std::string node;
  std::optional<std::int32_t> priority;
  std::string priority_class;
  bool may_preempt = true;
  Labels selector;
  NodeAffinity node_affinity;
  // In these three, a requirement In or NotIn with no values is one of matchLabelKeys or mismatchLabelKeys. It takes
  // the pod's own value.
  std::vector<PodTerm> affinity;
  std::vector<PodTerm> anti_affinity;
  std::vector<TopologySpread> spread;
  Tolerations tolerations;
  std::vector<HardConstraint> constraints;
  std::vector<std::string> gates;
  // The names of its PersistentVolumeClaims.
  std::vector<std::string> claims;
  bool has_ephemeral_claim = false;
  std::vector<ApiContainer> containers;
  std::vector<ApiPort> ports;
  bool host_network = false;
  // The pod-level `resources`.
  Resources own_requests;
  Resources own_limits;
  Resources overhead;
  std::string runtime_class;
  std::string restart_policy;
  std::optional<Duration> grace;
  std::optional<Duration> deadline;

  // The phase Unknown counts as running.
  PodState state = PodState::kPending;
  std::string reason;
  std::string message;
  std::vector<ApiCondition> conditions;
  std::vector<ApiContainerStatus> container_statuses;
};

struct ApiNode {
  std::string name;
  Labels labels;
  // Without the taint that stands for a cordon.
  Taints taints;
  bool is_cordoned = false;
  // False if its Ready condition is False or Unknown.
  bool is_ready = true;
};

}  // namespace ykchaos
