// What the manifests of one scenario share: the cluster that they are applied to, and each other's objects.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/yaml_value.h"
#include "core/model/resource_types.h"
#include "harness/kube/shim_metadata.h"
#include "harness/kube/workload.h"

namespace ykchaos {

struct PriorityClass {
  std::int32_t value = 0;
  bool may_preempt = true;
  bool preemptible = true;
};

// What a Namespace, and the LimitRanges and quotas in it, say of its pods.
struct NamespaceRules {
  std::string parent_queue;
  NamespaceQuota quota;
  // Overrides the admission controller's lists of namespaces.
  std::optional<bool> enables_yunikorn;
  // These three are for each container.
  Resources default_request;
  Resources least_request;
  Resources most_request;
  // Something in the namespace that is not modelled, with its name for the message. It is refused once a pod is there.
  std::vector<std::pair<YamlValue, std::string>> not_modelled;
};

struct JoiningNodes {
  const NodeGroup* nodes;
  Time added{};
};

// Refuses something that is not modelled and that could change the outcome.
[[noreturn]] void RefuseAsNotModelled(const SourceLine& where, std::string_view what);
inline SourceLine PlaceOf(const YamlValue& value) { return {value.file(), value.line()}; }

struct ManifestContext {
  // Takes in a PriorityClass, RuntimeClass, Namespace, LimitRange or ResourceQuota. False for any other kind.
  bool ReadClusterObject(const YamlValue& object);
  void Warn(const YamlValue& where, std::string_view text) const;
  // For an operator's activeDeadlineSeconds in `spec`, if the work may last that long.
  void RefuseEarlyDeadline(const YamlValue& spec, const std::string& name) const;
  // The time by which the run is assumed to be over.
  Time Horizon() const { return end + 10min; }

  ResourceTypes& types;
  std::vector<std::string>& notices;
  std::vector<JoiningNodes> node_groups;
  // The time of the scenario's last step, and its `settle`.
  Time end{};
  // Whether a step drains or takes away a node.
  bool disrupts_nodes = false;
  // The file of that name in the folder of a manifest.
  std::function<const YamlFile&(const YamlValue&, const std::string&)> read_beside;

  // These four are set for each `apply`. `usual` is what the step says of its pods, where a manifest does not.
  SettingTexts settings;
  PodSpec usual;
  Time applied_at{};
  std::optional<Time> schedules_end;

  // The global default is under "".
  std::map<std::string, PriorityClass> classes = {
      {"", {}}, {"system-cluster-critical", {2'000'000'000}}, {"system-node-critical", {2'000'001'000}}};
  std::map<std::string, YamlValue> runtime_classes;
  std::map<std::string, NamespaceRules> namespaces;

  // By application, from the first pod that has task groups.
  std::map<std::string, Gang> gangs;
  // As KIND NAMESPACE/NAME, the workloads that never end by themselves.
  std::set<std::string> lasting_workloads;
  int spark_applications = 0;
  int firings = 0;
};

}  // namespace ykchaos
