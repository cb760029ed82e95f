// The state of a run as its events build it up, with every total summed from the pods themselves.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "core/model/config_in_force.h"
#include "oracles/cluster_state.h"
#include "oracles/history.h"
#include "oracles/news_in_flight.h"
#include "oracles/promised_queues.h"

namespace ykchaos {

struct PodTrace {
  // The node on which it takes up room. That begins when the core chooses the node or the pod is bound, and lasts
  // until the pod ends or the core takes its choice back.
  NodeId placed_on;
  // The queue that it is charged to. Null for a foreign pod, and until its application is placed.
  const PromisedQueue* leaf = nullptr;
  // The core has an allocation for it.
  bool booked = false;
  // It was marked as a victim since the scheduler last started, and still takes up room.
  bool marked = false;
  bool ever_marked = false;
  bool delete_requested = false;
  bool originator = false;
  // The scheduler has made a call about it.
  bool called = false;
  // It has triggered preemption, and waits to run on this node.
  NodeId promised_node;
  PodId marked_for;
  // When the shim was first sent the pod, when the core last chose a node for it, and when it ended.
  Time delivered = kNever;
  Time chosen = kNever;
  Time ended = kNever;
};

struct QueueTrace {
  Resources placed;
  Resources marked;
  Resources promised;
  // The queue is above its max, and when it last was.
  bool over_max = false;
  Time last_over_max = kLongAgo;
  // The earliest time from which the scheduler may have seen it above its max without a break.
  Time over_max_since = kLongAgo;
  // When a reload cut its max to below its usage, with quota preemption on. kNever once it is within its max.
  Time max_cut = kNever;
};

struct NodeTrace {
  std::vector<PodId> placed;
  std::vector<PodId> promised;
  // The asks that have reserved it.
  std::vector<PodId> reserved_by;
  // It has been cordoned or removed at some time. No event shows when the scheduler hears that this is over.
  bool was_closed = false;
  Resources used;
};

struct AppTrace {
  const PromisedQueue* leaf = nullptr;
  // The first pod that the running scheduler saw, which fixes the application's user and gang.
  PodId first_pod;
  // The originator that the shim has chosen, until the core puts the application in a queue.
  PodId unplaced_originator;
  std::vector<PodId> pods;
  // It has been Completing or Resuming. YuniKorn lets it run again without looking at maxapplications.
  bool came_back = false;
  // The first pod that the shim saw declared no gang, so the shim does not treat the application as one.
  bool began_plain = false;
  // It has had an allocation or a reservation.
  bool begun = false;
  // How many placeholders the core has allocations for now, and the most that it ever had at once.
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
  // Each node and pod is as the edits and resizes so far have left it.
  const Roster& roster() const { return roster_; }
  const ClusterState& cluster() const { return cluster_; }
  const PartitionConfig& config() const { return promises_.config(); }
  const PromisedQueues& queues() const { return promises_; }

  const PodTrace& operator[](PodId pod) const { return pods_[pod]; }
  const NodeTrace& operator[](NodeId node) const { return nodes_[node]; }
  const AppTrace& operator[](AppId app) const { return apps_[app]; }
  const QueueTrace& operator[](const PromisedQueue& queue) const { return queues_[queue.index]; }

  // The leaf that the pod is charged to, or would be. Null for a foreign pod and for an unplaced application.
  const PromisedQueue* LeafOf(PodId pod) const;
  const Submitter& SubmitterOf(PodId pod) const;

  // Whether the scheduler may still be acting on a config that has been replaced.
  bool ConfigIsInFlight(Time at) const;
  // Whether the scheduler may not yet know of a pod that ended or was resized, of a foreign pod that came, or of an
  // edit of a node.
  bool PodChangeIsInFlight(Time at) const;
  const NewsInFlight& news() const { return news_; }
  // The pods that take up room and have labels, affinity or spread; and how many of them have anti-affinity.
  const std::set<PodId>& related() const { return related_; }
  int shunning() const { return shunning_; }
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
  void OnRevised(const Event& event);
  void OnBooked(const Event& event);
  void OnUnbooked(PodId pod);
  void OnAppPlaced(const Event& event);
  void OnOriginatorChosen(PodId pod);
  void OnSchedulerStopped();
  void Promise(const QueueConfig* config);
  void CompareWithMax(const PromisedQueue& queue);

  const History& history_;
  // Only a run with revisions needs a roster of its own.
  std::optional<Roster> revised_;
  const Roster& roster_;
  NewsInFlight news_;
  std::set<PodId> related_;
  int shunning_ = 0;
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
