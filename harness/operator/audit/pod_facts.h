// All that the core, the shim and the API server say of each pod, and what is true of it when the dump is taken.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "harness/yunikorn/dump/cluster_dump.h"

namespace ykchaos {

struct PodFacts {
  bool IsOurs() const {
    return foreign == nullptr && (entry != nullptr || (object != nullptr && object->traits->is_ours));
  }
  bool IsLive() const { return state == PodState::kPending || state == PodState::kRunning; }
  bool IsPlaceholder() const {
    return entry != nullptr ? entry->is_placeholder : object != nullptr && object->traits->is_placeholder;
  }
  bool IsListed() const { return object != cached; }
  bool HasGuessedTolerations() const { return likely_tolerations != nullptr && !likely_tolerations->empty(); }
  bool IsOfFailedApplication() const {
    return app != nullptr && (app->state == AppState::kRejected || app->state == AppState::kFailed);
  }
  const Resources& Request() const { return *request; }
  std::string_view Name() const;
  std::string_view Namespace() const;
  std::string_view TaskGroupName() const;

  std::string_view uid;
  // What the core says. `entry` is the allocation, or else the ask.
  const DumpApp* app = nullptr;
  const DumpAllocation* entry = nullptr;
  const DumpAllocation* foreign = nullptr;
  bool is_ask = false;
  bool is_allocated = false;
  // What the shim's cache says.
  const KubePod* cached = nullptr;
  // The pod as the pod list has it, or else as the shim's cache has it.
  const KubePod* object = nullptr;
  // The pod list covers this pod: if the list lacks it, it does not exist.
  bool is_covered_by_list = false;

  // For a waiting pod that is not in the list: a guess at its tolerations, from the nodes that similar pods run on.
  const Tolerations* likely_tolerations = nullptr;
  // For a pod that waits: the label that stands for its node affinity.
  std::string_view affinity_label;

  const Resources* request = nullptr;
  PodState state = PodState::kPending;
  // Empty if it is not bound.
  std::string_view node;
  Time created{};
  Time bound = kNever;
};

struct ClusterFacts {
  // Oldest first.
  std::vector<PodFacts> pods;
  std::unordered_map<std::string_view, std::size_t> by_uid;
  // The dump knows pods that are newer than all of the list's, so the list is the older of the two.
  bool list_is_older = false;
  // Notes for the user about the pod list.
  std::vector<std::string> notices;
  // By application or by node selector.
  std::map<std::pair<std::string_view, Labels>, Tolerations> likely_tolerations;
  std::map<NodeAffinity, std::string> affinity_labels;
};

// A pod list is never from the same instant as the dump. Changes that it dates after the dump are ignored.
ClusterFacts GatherFacts(const ClusterDump& dump);

// The queues as they are in effect, dynamic ones too, with the config's limits and ACLs.
PartitionConfig EffectivePartition(const ClusterDump& dump);
// The result has no capacity set. It has a label for each node affinity that admits the node.
NodeSpec SpecOfNode(const std::string& name, const ClusterDump& dump, const ClusterFacts& facts);
// The result has no name, and has a node only if the pod belongs to a DaemonSet.
PodSpec SpecOf(const PodFacts& pod, const ClusterDump& dump);

}  // namespace ykchaos
