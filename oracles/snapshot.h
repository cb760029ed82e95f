// The state at the end of a run: what the cluster holds, and what the shim and the core believe (their "books").
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/application.h"
#include "core/model/resources.h"
#include "core/model/tracked_usage.h"
#include "oracles/cluster_state.h"

namespace ykchaos {

enum class TaskState : std::uint8_t { kNone, kNew, kPending, kScheduling, kAllocated, kBound, kFailed, kCompleted };
inline constexpr auto kTaskStates = NameEnum<TaskState>("task state", "gone", "New", "Pending", "Scheduling",
                                                        "Allocated", "Bound", "Failed", "Completed");

struct ShimPod {
  bool operator==(const ShimPod&) const = default;

  bool cached = false;
  bool assumed = false;
  // The nodeName of the cached pod, and the node that the cache counts it on. A pod whose node the shim does not
  // know has only the first.
  NodeId named_node;
  NodeId assigned_node;
  // The real binary does not show its tasks.
  std::optional<TaskState> task;
};

struct CorePod {
  bool operator==(const CorePod&) const = default;

  // Its application has a pending ask for it.
  bool pending = false;
  // The ask has triggered preemption.
  bool triggered = false;
  // Its application has an allocation for it on this node.
  NodeId allocated_on;
  // The allocation is marked as preempted.
  bool marked = false;
};

struct CoreNode {
  bool operator==(const CoreNode&) const = default;

  bool known = false;
  bool schedulable = false;
  Resources capacity;
  Resources allocated;
  Resources occupied;
  Resources available;
  std::vector<PodId> allocations;
  std::vector<PodId> foreign;
  std::vector<PodId> reservations;
};

struct CoreApp {
  bool operator==(const CoreApp&) const = default;

  AppId id;
  std::string queue;
  AppState state = AppState::kNew;
  // Without placeholders.
  Resources allocated;
};

struct CoreQueue {
  bool operator==(const CoreQueue&) const = default;

  std::string path;
  Resources allocated;
  Resources pending;
  Resources preempting;
};

struct SchedulerBooks {
  SchedulerBooks(std::size_t pods, std::size_t nodes)
      : shim_pods(pods), shim_knows_node(nodes), core_pods(pods), core_nodes(nodes) {}
  bool operator==(const SchedulerBooks&) const = default;

  IdVector<PodId, ShimPod> shim_pods;
  IdVector<NodeId, char> shim_knows_node;
  IdVector<PodId, CorePod> core_pods;
  IdVector<NodeId, CoreNode> core_nodes;
  // In id order.
  std::vector<CoreApp> apps;
  std::vector<CoreQueue> queues;
  // What the REST API reports for users and groups. None if it was not asked, since no state dump has it.
  std::optional<std::vector<TrackedUsage>> usage;
};

// Every vector indexed by id is as long as the roster's.
struct Snapshot {
  Time at{};
  bool at_rest = false;
  ClusterState cluster;
  // None if the scheduler is not running, is not YuniKorn, or gave no state dump.
  std::optional<SchedulerBooks> scheduler;
};

}  // namespace ykchaos
