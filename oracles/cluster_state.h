// What the API server holds: the truth that the scheduler is judged by.
#pragma once

#include <cstdint>

#include "oracles/event.h"

namespace ykchaos {

enum class PodState : std::uint8_t { kUnborn, kPending, kRunning, kSucceeded, kFailed, kDeleted };
inline constexpr auto kPodStates =
    NameEnum<PodState>("pod state", "unborn", "pending", "running", "succeeded", "failed", "deleted");

struct ClusterPod {
  bool Exists() const { return state != PodState::kUnborn && state != PodState::kDeleted; }
  bool IsLive() const { return state == PodState::kPending || state == PodState::kRunning; }
  bool Waits() const { return state == PodState::kPending && !node; }
  bool HoldsRoom() const { return IsLive() && node; }

  PodState state = PodState::kUnborn;
  bool terminating = false;
  bool unschedulable = false;
  // It succeeded or failed, even if it has been deleted since.
  bool finished = false;
  bool has_finalizer = false;
  NodeId node;
  // Its size, as a Revision of the roster.
  std::uint32_t revision = 0;
  Time created{};
};

struct ClusterNode {
  bool exists = false;
  bool cordoned = false;
  // Its capacity, labels and taints, as a Revision of the roster. They outlast a flap.
  std::uint32_t revision = 0;
};

struct ClusterState {
  explicit ClusterState(std::size_t node_count) : nodes(node_count) {}

  // Events of the scheduler change nothing here.
  void Apply(const Event& event);

  IdVector<PodId, ClusterPod> pods;
  IdVector<NodeId, ClusterNode> nodes;
  // An index into History::configs.
  std::uint32_t config = 0;
};

}  // namespace ykchaos
