// What a pod or a node is, as its owner wrote it. Pods or nodes that differ only by name share one spec.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>

#include "core/base/time.h"
#include "core/model/application.h"
#include "core/model/label_selector.h"
#include "core/model/pod_relations.h"
#include "core/model/resources.h"
#include "core/model/taints.h"

namespace ykchaos {

inline constexpr std::int64_t kDefaultPodsPerNode = 110;

struct NodeSpec {
  std::string name;
  Resources capacity = {{kPods, kDefaultPodsPerNode}};
  Labels labels;
  Taints taints;
};

// One node: its name, and its spec at some moment.
struct NamedNode {
  // Null if it has no such label. Every node has the two labels that a kubelet sets, and its name as kNodeNameField.
  const std::string* Label(const std::string& key) const;

  const std::string& name;
  const NodeSpec& spec;
};

// What creates a lost pod again. Only a StatefulSet uses the pod's name for the new one.
enum class Controller : std::uint8_t { kStatefulSet, kReplicaSet, kDaemonSet, kJob, kSpark, kRay };
inline constexpr auto kControllers =
    NameEnum<Controller>("controller", "StatefulSet", "ReplicaSet", "DaemonSet", "Job", "Spark", "Ray");

struct PodSpec {
  // No scheduler places such a pod, because it is on its `node` from the start.
  bool IsCreatedOnNode() const { return foreign || bound; }
  bool IsReplacedUnderNewName() const { return recreate && controller != Controller::kStatefulSet; }
  // Every field that limits which nodes the pod may run on. Two pods that are equal in these may run on the same nodes.
  auto NodeConstraints() const {
    return std::tie(node, selector, node_affinity, tolerations, host_ports, relations, submitter.name_space);
  }

  std::string name;
  std::string app;
  std::string queue;
  Submitter submitter;
  Resources request = {{kPods, 1}};
  std::int32_t priority = 0;
  // False is `allow-preemption: "false"`, which only puts the pod last among victims.
  bool preemptible = true;
  // False is `preemptionPolicy: Never`.
  bool may_preempt = true;

  // The only node that it may run on, if any.
  std::string node;
  // The pod names YuniKorn as its scheduler, but is created with `node` as its nodeName.
  bool bound = false;
  Labels selector;
  NodeAffinity node_affinity;
  Tolerations tolerations;
  HostPorts host_ports;
  PodRelations relations;
  // Owned by a DaemonSet, which makes `node` its required node.
  bool daemon = false;
  // Placed by another scheduler.
  bool foreign = false;
  // A foreign pod that its node owns.
  bool is_static = false;

  // How long it runs before it succeeds.
  std::optional<Duration> duration;
  // How long it takes to stop.
  Duration grace = 0s;
  bool recreate = false;
  // This is ignored unless `recreate` is set.
  Controller controller = Controller::kStatefulSet;

  std::optional<Gang> gang;
  std::string task_group;
  bool placeholder = false;
};

bool Admits(const NodeAffinity& affinity, const NamedNode& node);
// Whether the node is the pod's `node`, if it has one, and matches its selector and its node affinity.
bool Selects(const PodSpec& pod, const NamedNode& node);

// Whether the node's labels and taints let the pod on. The pod's `node` is not looked at.
bool SelectsAndTolerates(const PodSpec& pod, const NamedNode& node);

// The placeholder that the shim makes for one member of `group`, in the application that `originator` started.
PodSpec PlaceholderFor(const PodSpec& originator, const TaskGroup& group);

}  // namespace ykchaos
