// The state of a run as its events build it up, with every total summed from the pods themselves.
#pragma once

#include <vector>

#include "core/model/config_in_force.h"
#include "oracles/cluster_state.h"
#include "oracles/history.h"
#include "oracles/promised_queues.h"

namespace ykchaos {

struct PodTrace {
  // Where it takes up room: from the core's choice or its bind, until it ends or that choice is undone.
  NodeId placed_on;
  // The queue that it is charged to. Null for a foreign pod, and until its application is placed.
  const PromisedQueue* leaf = nullptr;
  bool booked = false;
  // A victim of the running scheduler that still takes up room.
  bool marked = false;
  bool ever_marked = false;
  bool delete_requested = false;
  bool originator = false;
  // The scheduler has made a call about it.
  bool called = false;
  // It has triggered preemption, and waits to run there.
  NodeId promised_node;
  PodId marked_for;
  Time delivered = kNever;
  Time chosen = kNever;
  Time ended = kNever;
};

struct QueueTrace {
  Resources placed;
  Resources marked;
  Resources promised;
};

struct NodeTrace {
  std::vector<PodId> placed;
  std::vector<PodId> promised;
  Resources used;
};

struct AppTrace {
  const PromisedQueue* leaf = nullptr;
  // The first pod that the running scheduler saw, which fixes the application's user and gang.
  PodId first_pod;
  // The shim has chosen it, and the core has not placed the application since.
  PodId unplaced_originator;
  std::vector<PodId> pods;
  // It has been idle or has fallen back, after which YuniKorn no longer takes it for new.
  bool came_back = false;
  // A shim has seen one of its pods first that is of no gang, and so took it for a plain application.
  bool began_plain = false;
  // It has had an allocation or a reservation.
  bool begun = false;
  // Booked now, and at most ever.
  int placeholders = 0;
  int most_placeholders = 0;
  Time placeholder_left = kLongAgo;
};

class Replay {
 public:
  explicit Replay(const History& history);
  Replay(const Replay&) = delete;

  void Apply(const Event& event);

  const History& history() const { return history_; }
  const Roster& roster() const { return history_.roster; }
  const ClusterState& cluster() const { return cluster_; }
  const PartitionConfig& config() const { return promises_.config(); }

  const PodTrace& operator[](PodId pod) const { return pods_[pod]; }
  const NodeTrace& operator[](NodeId node) const { return nodes_[node]; }
  const AppTrace& operator[](AppId app) const { return apps_[app]; }
  const QueueTrace& operator[](const PromisedQueue& queue) const { return queues_[queue.index]; }

  // The leaf that the pod is charged to, or would be. Null for a foreign pod and for an unplaced application.
  const PromisedQueue* LeafOf(PodId pod) const;
  const Submitter& SubmitterOf(PodId pod) const;

  // Whether the scheduler may still be acting on a config that has been replaced.
  bool ConfigIsInFlight(Time at) const;
  // Whether the scheduler may not yet know of a pod that ended, or of a foreign pod that came.
  bool PodChangeIsInFlight(Time at) const;
  Time scheduler_started() const { return scheduler_started_; }

 private:
  void Place(PodId pod, NodeId node);
  void Unplace(PodId pod);
  void SetMarked(PodId pod, bool marked);
  void SetPromised(PodId pod, NodeId node);
  void Charge(const PromisedQueue* leaf, Resources QueueTrace::* total, PodId pod, bool add);
  void OnCreated(PodId pod);
  void OnDelivered(PodId pod);
  void OnEnded(PodId pod);
  void OnBooked(const Event& event);
  void OnUnbooked(PodId pod);
  void OnAppPlaced(const Event& event);
  void OnOriginatorChosen(PodId pod);
  void OnSchedulerStopped();
  void Promise(const QueueConfig* config);

  const History& history_;
  Time now_{};
  ClusterState cluster_;
  ConfigInForce in_force_;
  PromisedQueues promises_;
  IdVector<PodId, PodTrace> pods_;
  IdVector<NodeId, NodeTrace> nodes_;
  IdVector<AppId, AppTrace> apps_;
  std::vector<QueueTrace> queues_;

  int configs_in_flight_ = 0;
  Time config_applied_ = kLongAgo;
  int pod_changes_in_flight_ = 0;
  Time pod_change_arrived_ = kLongAgo;
  Time scheduler_started_{};
};

}  // namespace ykchaos
