// The shim's own map of nodes and pods, and the predicates that it answers from it.
// Go: k8shim/pkg/cache/context.go, k8shim/pkg/cache/external/scheduler_cache.go,
//     k8shim/pkg/plugin/predicates/predicate_manager.go
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "core/model/neighbourhood.h"
#include "core/scheduler/interface.h"
#include "core/scheduler/switches/fixes.h"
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
  Revision revision = 0;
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
    Shape shape = kUniqueShape;
    // As the last event showed it.
    PodObject seen;
  };

  ShimCache(const Roster& roster, FixSet fixes)
      : roster_(roster),
        filters_without_victims_(fixes.Has(Fix::kFilterWithoutVictims)),
        counts_host_ports_(fixes.Has(Fix::kCountHostPorts)),
        nodes_(roster.nodes().size()) {}

  const Pod& operator[](PodId pod) const { return pods_.Contains(pod) ? pods_[pod] : kUnknown; }
  bool Knows(NodeId node) const { return nodes_[node].known; }
  const NodeSpec& Spec(NodeId node) const { return roster_.Spec(node, nodes_[node].revision); }
  const Resources& SizeOf(PodId pod) const { return roster_.Request(pod, (*this)[pod].seen.revision); }
  bool IsCordoned(NodeId node) const { return nodes_[node].cordoned; }

  // AddNode takes only a node that is unknown, and returns the pods that it adopts. RemoveNode takes only one that is
  // known, and returns the pods that it leaves as orphans.
  std::vector<PodId> AddNode(NodeId node, Revision revision);
  std::vector<PodId> RemoveNode(NodeId node);
  void UpdateNode(NodeId node, Revision revision);
  void SetCordoned(NodeId node, bool cordoned);

  // The pod must not have ended. If it is counted on a node, it stays there even if the update names no node.
  void UpdatePod(const PodObject& object);
  void RemovePod(PodId pod);
  // Counts the pod on the node before it is bound. Does nothing if either is unknown.
  void Assume(PodId pod, NodeId node);
  // Clears `assumed`. As in YuniKorn, the pod is still counted on its node.
  void Forget(PodId pod);
  // Takes the pod off a node that only Assume had put it on. Only fixes call this.
  void Unassume(PodId pod);

  bool Suits(AskId ask, NodeId node) const override;
  std::optional<std::size_t> FitsWithout(AskId ask, NodeId node, std::span<const AskId> victims,
                                         std::size_t least) const override;
  bool NeighboursAllow(AskId ask, NodeId node, const std::function<bool(AskId)>& is_gone) const override;
  bool WouldBar(AskId newcomer, NodeId its_node, AskId ask, NodeId node,
                const std::function<bool(AskId)>& is_gone) const override;
  bool IsDrawnTo(AskId ask, AskId other) const override;
  bool IsOpenTo(AskId ask, NodeId node) const override;
  Shape ShapeOf(AskId ask) const override { return (*this)[PodOf(ask)].shape; }
  std::uint64_t changes() const override { return changes_; }
  std::uint64_t arrivals() const override { return arrivals_; }

 private:
  struct Node {
    bool known = false;
    bool cordoned = false;
    Revision revision = 0;
    Resources free;
    // The pods whose host ports are known to be taken.
    std::vector<PodId> with_host_ports;
  };

  void NoteChange();
  void MoveTo(PodId pod, NodeId node);
  void CountOnNode(PodId pod, bool counts);
  NamedNode Named(NodeId node) const { return roster_.Named(node, nodes_[node].revision); }
  Shape FindShape(const PodSpec& spec);
  bool MindsRelations(const PodSpec& pod) const { return shunning_ > 0 || pod.relations.HasTerms(); }
  template <typename IsGone>
  bool ArePortsFree(const PodSpec& pod, NodeId node, const IsGone& is_gone) const;
  template <typename IsGone>
  Neighbourhood NeighbourhoodOf(const PodSpec& pod, const IsGone& is_gone) const;
  bool RelationsAllow(const PodSpec& pod, NodeId node) const;

  static const Pod kUnknown;

  const Roster& roster_;
  bool filters_without_victims_;
  bool counts_host_ports_;
  IdVector<PodId, Pod> pods_;
  IdVector<NodeId, Node> nodes_;
  // The pods on nodes that have labels, affinity or spread; and how many of them have anti-affinity.
  std::set<PodId> related_;
  int shunning_ = 0;
  std::uint64_t changes_ = 0;
  std::uint64_t arrivals_ = 0;
  // One spec of each shape, by a hash of its size and node.
  std::multimap<std::uint64_t, std::pair<const PodSpec*, Shape>> shapes_;
  // The core asks about one pod on many nodes. Any change to the cache clears `neighbourhood_of_`.
  mutable std::optional<Neighbourhood> neighbourhood_;
  mutable const PodSpec* neighbourhood_of_ = nullptr;
};

}  // namespace ykchaos
