// The shim's own map of nodes and pods, and the predicates that it answers from it.
#pragma once

#include <vector>

#include "core/scheduler/interface.h"
#include "oracles/cluster_state.h"
#include "oracles/roster.h"

namespace ykchaos {

// An ask is keyed by its pod's UID.
inline AskId AskOf(PodId pod) { return AskId(pod.value); }
inline PodId PodOf(AskId ask) { return PodId(ask.value); }

// A pod as one watch event shows it.
struct PodObject {
  bool HasEnded() const { return state != PodState::kPending && state != PodState::kRunning; }

  PodId id;
  NodeId node;
  PodState state = PodState::kUnborn;
  bool terminating = false;
  Time created{};
};

class ShimCache : public Predicates {
 public:
  struct Pod {
    bool IsOrphan() const { return cached && node && !assigned; }

    bool cached = false;
    bool assigned = false;
    bool assumed = false;
    // Its `nodeName`, which the cache may have written itself.
    NodeId node;
    // As the last event showed it.
    PodObject seen;
  };

  explicit ShimCache(const Roster& roster) : roster_(roster), nodes_(roster.nodes().size()) {}

  const Pod& operator[](PodId pod) const { return pods_.Contains(pod) ? pods_[pod] : kUnknown; }
  bool Knows(NodeId node) const { return nodes_[node].known; }
  bool IsCordoned(NodeId node) const { return nodes_[node].cordoned; }

  // Both return the pods that they adopt or orphan.
  std::vector<PodId> AddNode(NodeId node);
  std::vector<PodId> RemoveNode(NodeId node);
  void SetCordoned(NodeId node, bool cordoned) { nodes_[node].cordoned = cordoned; }

  // A pod that counts on a node stays there even if the update names none.
  void UpdatePod(const PodObject& object);
  void RemovePod(PodId pod);
  // Counts the pod on the node before it is bound. Does nothing if either is unknown.
  void Assume(PodId pod, NodeId node);
  // Clears the flag alone: the pod keeps its node.
  void Forget(PodId pod);
  // Takes back a node that only the cache had written.
  void Unassume(PodId pod);

  bool Suits(AskId ask, NodeId node) const override;
  std::optional<std::size_t> FitsWithout(AskId ask, NodeId node, std::span<const AskId> victims,
                                         std::size_t least) const override;

 private:
  struct Node {
    bool known = false;
    bool cordoned = false;
    Resources free;
  };

  void MoveTo(PodId pod, NodeId node);

  static const Pod kUnknown;

  const Roster& roster_;
  IdVector<PodId, Pod> pods_;
  IdVector<NodeId, Node> nodes_;
};

}  // namespace ykchaos
