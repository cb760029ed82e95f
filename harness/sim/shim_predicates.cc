// The predicates that the shim answers from its cache.
// Go: k8shim/pkg/plugin/predicates/predicate_manager.go
#include <algorithm>
#include <optional>
#include <span>

#include "core/base/errors.h"
#include "core/scheduler/switches/planted_bugs.h"
#include "harness/sim/shim_cache.h"

namespace ykchaos {
namespace {

bool NobodyIsGone(AskId /*ask*/) { return false; }

}  // namespace

bool ShimCache::IsOpenTo(AskId ask, NodeId node) const {
  const PodId pod = PodOf(ask);
  // A DaemonSet's pods tolerate a cordon.
  return (*this)[pod].cached && Knows(node) && (!IsCordoned(node) || roster_.Spec(pod).daemon) &&
         (roster_.MayRunOn(pod, node, nodes_[node].revision) ||
          (!Spec(node).taints.empty() && Planted(Bug::kTaintsIgnored)));
}

template <typename IsGone>
bool ShimCache::ArePortsFree(const PodSpec& pod, NodeId node, const IsGone& is_gone) const {
  return pod.host_ports.empty() || Planted(Bug::kHostPortsIgnored) ||
         std::ranges::none_of(nodes_[node].with_host_ports, [&](PodId other) {
           return Clash(pod.host_ports, roster_.Spec(other).host_ports) && !is_gone(AskOf(other));
         });
}

// Go: predicateManagerImpl.runPreFilterPlugins (predicate_manager.go)
template <typename IsGone>
Neighbourhood ShimCache::NeighbourhoodOf(const PodSpec& pod, const IsGone& is_gone) const {
  Neighbourhood around(pod);
  if (!pod.relations.spread.empty()) {
    for (const NodeId node : nodes_.ids()) {
      if (Knows(node)) around.AddNode(Named(node));
    }
  }
  const auto add = [&](PodId other) {
    const Pod& entry = pods_[other];
    if (entry.assigned && !is_gone(AskOf(other)))
      around.AddPod(roster_.Spec(other), Named(entry.node), entry.seen.terminating);
  };
  if (pod.relations.SelectsUnlabelledPods()) {
    for (const PodId other : pods_.ids()) add(other);
  } else {
    std::ranges::for_each(related_, add);
  }
  return around;
}

bool ShimCache::RelationsAllow(const PodSpec& pod, NodeId node) const {
  if (!MindsRelations(pod)) return true;
  if (!neighbourhood_ || neighbourhood_of_ != &pod) neighbourhood_.emplace(NeighbourhoodOf(pod, NobodyIsGone));
  neighbourhood_of_ = &pod;
  return !neighbourhood_->BarrierOn(Named(node));
}

// Go: predicateManagerImpl.predicatesReserve (predicate_manager.go)
bool ShimCache::Suits(AskId ask, NodeId node) const {
  const PodSpec& spec = roster_.Spec(PodOf(ask));
  return IsOpenTo(ask, node) && ArePortsFree(spec, node, NobodyIsGone) && RelationsAllow(spec, node);
}

// YuniKorn works out affinity and spread once, while the victims are still there. Only ports and room notice them go.
// Go: predicateManagerImpl.predicatesAllocate, predicateManagerImpl.PreemptionPredicates (predicate_manager.go)
std::optional<std::size_t> ShimCache::FitsWithout(AskId ask, NodeId node, std::span<const AskId> victims,
                                                  std::size_t least) const {
  YKCHAOS_CHECK(least <= victims.size());
  const PodSpec& spec = roster_.Spec(PodOf(ask));
  const bool filters_again = filters_without_victims_ && !victims.empty() && MindsRelations(spec);
  if (!IsOpenTo(ask, node) || (!filters_again && !RelationsAllow(spec, node))) return std::nullopt;
  const Resources& request = SizeOf(PodOf(ask));
  Resources free = nodes_[node].free;
  for (std::size_t gone = 0;; ++gone) {
    const auto is_gone = [&](AskId other) { return std::ranges::count(victims.first(gone), other) > 0; };
    if (gone >= least && request.FitsStrict(free) && ArePortsFree(spec, node, is_gone) &&
        (!filters_again || !NeighbourhoodOf(spec, is_gone).BarrierOn(Named(node))))
      return gone;
    if (gone == victims.size()) return std::nullopt;
    const PodId victim = PodOf(victims[gone]);
    if ((*this)[victim].assigned && (*this)[victim].node == node) free += SizeOf(victim);
  }
}

bool ShimCache::NeighboursAllow(AskId ask, NodeId node, const std::function<bool(AskId)>& is_gone) const {
  const PodSpec& spec = roster_.Spec(PodOf(ask));
  return ArePortsFree(spec, node, is_gone) &&
         (!MindsRelations(spec) || !NeighbourhoodOf(spec, is_gone).BarrierOn(Named(node)));
}

bool ShimCache::WouldBar(AskId newcomer, NodeId its_node, AskId ask, NodeId node,
                         const std::function<bool(AskId)>& is_gone) const {
  const PodSpec& spec = roster_.Spec(PodOf(ask));
  const PodSpec& other = roster_.Spec(PodOf(newcomer));
  if (!spec.relations.HasTerms() && other.relations.anti_affinity.empty()) return false;
  Neighbourhood around = NeighbourhoodOf(spec, is_gone);
  if (around.BarrierOn(Named(node))) return false;
  around.AddPod(other, Named(its_node), false);
  return around.BarrierOn(Named(node)).has_value();
}

bool ShimCache::IsDrawnTo(AskId ask, AskId other) const {
  return ykchaos::IsDrawnTo(roster_.Spec(PodOf(ask)), roster_.Spec(PodOf(other)));
}

}  // namespace ykchaos
