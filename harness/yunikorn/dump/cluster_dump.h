// What a real cluster's state dump and pod list say. Times are counted from 1970.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "core/model/cluster_spec.h"
#include "core/model/queue_config.h"
#include "core/model/resource_types.h"
#include "oracles/snapshot.h"

namespace ykchaos {

inline constexpr std::size_t kMaxDumpBytes = std::size_t{1} << 30;

// Most pods repeat each other's names and sizes, and a dump may have a million of them.
class Pool {
 public:
  std::string_view Text(std::string_view text) { return *texts_.emplace(text).first; }
  const Resources* Amounts(const Resources& amounts);

  ResourceTypes types;

 private:
  std::unordered_set<std::string> texts_;
  std::unordered_multimap<std::uint64_t, Resources> amounts_;
};

// What decides where and when a pod may run, beyond its size. The pods of one workload share it.
struct PodTraits {
  auto operator<=>(const PodTraits&) const = default;

  std::string name_space;
  std::string app;
  std::string queue;
  std::string task_group;
  std::string gang_parameters;
  std::string priority_class;
  Labels selector;
  Tolerations tolerations;
  std::int32_t priority = 0;
  bool is_ours = false;
  bool is_placeholder = false;
  bool is_daemon = false;
  bool is_static = false;
  bool may_preempt = true;
  // By the pod's own annotation.
  std::optional<bool> preemptible;
  std::optional<Controller> controller;

  // These differ from pod to pod, and so are kept only for those that are pending.
  NodeAffinity node_affinity;
  std::vector<std::string> gates;
  std::vector<std::string> claims;
  // What else may rule out a node that has room, such as "podAntiAffinity".
  std::set<std::string> unmodelled;
};

// A Pod object, from the API server or from the shim's cache. The cache has no tolerations, gates, volumes or owners.
struct KubePod {
  std::string_view uid;
  std::string_view name;
  // In the cache it may be only the node that the shim means to bind it to.
  std::string_view node;
  const PodTraits* traits = nullptr;
  const Resources* request = nullptr;
  PodState state = PodState::kPending;
  bool is_terminating = false;
  // Its status says so until it is first tried, which can be after its gates are lifted.
  bool was_gated = false;
  Time created{};
  // kNever where it does not say.
  Time scheduled = kNever;
  Time unschedulable = kNever;
  Time ended = kNever;
  // The shim's message, if it failed the pod because the core rejected its application.
  std::string_view rejection;
};

// An ask or an allocation of the core.
struct DumpAllocation {
  std::string_view uid;
  std::string_view name;
  std::string_view name_space;
  std::string_view node;
  std::string_view required_node;
  std::string_view task_group;
  // What the predicates of Kubernetes have said against it, each on one line.
  std::vector<std::string_view> refusals;
  const Resources* size = nullptr;
  Time created{};
  std::int32_t priority = 0;
  bool is_placeholder = false;
  bool is_originator = false;
  bool is_marked = false;
  bool has_triggered = false;
  bool has_signalled = false;
};

struct DumpApp {
  bool IsLive() const {
    return state != AppState::kCompleted && state != AppState::kFailed && state != AppState::kRejected;
  }

  std::string id;
  std::string queue;
  AppState state = AppState::kNew;
  std::string rejection;
  Submitter submitter;
  const Resources* used = nullptr;
  std::vector<DumpAllocation> asks;
  std::vector<DumpAllocation> allocations;
  // Each with the placeholders that are still to be replaced, which may be none.
  std::vector<TaskGroup> task_groups;
};

// A node offers many resources that no pod asks for. They are kept by name, and so do not count toward the limit on
// types.
using NamedAmounts = std::vector<std::pair<std::string_view, std::int64_t>>;

struct DumpNode {
  // Without its lists of pods. Resources that are not among `types` are left out.
  CoreNode Totals(const ResourceTypes& types) const;

  std::string name;
  bool is_schedulable = false;
  NamedAmounts capacity;
  Resources allocated;
  Resources occupied;
  NamedAmounts available;
  std::vector<std::string_view> allocations;
  std::vector<DumpAllocation> foreign;
  std::vector<std::string_view> reservations;
};

struct DumpQueue {
  // Appends the totals of this queue and of all below it, parents first.
  void ListTotals(std::vector<CoreQueue>& list) const {
    list.push_back(totals);
    for (const DumpQueue& child : children) child.ListTotals(list);
  }

  // Its settings as they are in effect, for a dynamic queue too.
  QueueSpec spec;
  CoreQueue totals;
  std::vector<DumpQueue> children;
};

struct ShimCacheDump {
  struct Assignment {
    std::string_view node;
    bool is_assumed = false;
    // Known only while it is assumed.
    bool has_all_volumes = false;
  };

  // With labels and taints, and no capacity.
  std::map<std::string, NodeSpec, std::less<>> nodes;
  std::vector<KubePod> pods;
  std::set<std::string, std::less<>> cordoned_nodes;
  // By UID.
  std::unordered_map<std::string_view, Assignment> assignments;
  // The priority classes that opt their pods out.
  std::set<std::string, std::less<>> opted_out_classes;
};

struct ClusterDump {
  std::string file;
  Pool pool;
  std::set<PodTraits> traits;
  // Such as "1.6". Empty if it may be 1.9.
  std::string release;
  // Foreign allocations came with 1.7.
  bool lists_foreign_pods = true;
  // It runs inside the default scheduler.
  bool is_plugin = false;
  Time taken{};
  Time scheduler_started{};
  std::shared_ptr<const QueueConfig> config;
  std::optional<DumpQueue> root;
  std::vector<DumpNode> nodes;
  std::vector<DumpApp> apps;
  std::optional<ShimCacheDump> cache;
  // From the pod list, if there is one.
  std::optional<std::vector<KubePod>> listed_pods;
};

// `pods_file` may be empty. Throws InputError. The dump points into itself, so it stays where it is.
std::unique_ptr<ClusterDump> LoadClusterDump(const std::string& dump_file, const std::string& pods_file);

// The same from texts, each with the name that messages give it. A pod list of another cluster is refused.
std::unique_ptr<ClusterDump> ParseClusterDump(std::string text, const std::string& file);
void AddPodList(ClusterDump& dump, std::string text, const std::string& file);

// For a run, which knows its own config and pods: it has no config, no resources but `types`, and of a cached pod only
// the UID and the node.
std::unique_ptr<ClusterDump> ParseBooksOfDump(std::string text, const ResourceTypes& types);

}  // namespace ykchaos
