// All that the core, the shim and the API server say of each pod, and what is true of it when the dump is taken.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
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
  const Resources& Request() const { return *request; }
  std::string_view Name() const;
  std::string_view Namespace() const;
  std::string_view TaskGroupName() const;

  std::string_view uid;
  // The core's. `entry` is the allocation, or else the ask.
  const DumpApp* app = nullptr;
  const DumpAllocation* entry = nullptr;
  const DumpAllocation* foreign = nullptr;
  bool is_ask = false;
  bool is_allocated = false;
  // The shim's.
  const KubePod* cached = nullptr;
  // The API server's if the list has it, and else the shim's.
  const KubePod* object = nullptr;
  // The list has it, or would have it if it existed.
  bool is_covered_by_list = false;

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
  // Those that the dump has pods in, and the list has none.
  std::vector<std::string> unlisted_namespaces;
};

// A pod list is never from the same instant as the dump. What it dates after the dump is taken back.
ClusterFacts GatherFacts(const ClusterDump& dump);

// The queues as they are in effect, dynamic ones too, with the config's limits.
PartitionConfig EffectivePartition(const ClusterDump& dump);
// With no name, and no node but a DaemonSet pod's.
PodSpec SpecOf(const PodFacts& pod, const ClusterDump& dump);

}  // namespace ykchaos
