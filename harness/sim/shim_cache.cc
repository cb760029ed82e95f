// Go: k8shim/pkg/cache/context.go, k8shim/pkg/cache/external/scheduler_cache.go,
//     k8shim/pkg/plugin/predicates/predicate_manager.go
#include "harness/sim/shim_cache.h"

#include <optional>
#include <span>

#include "core/base/errors.h"
#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {

const ShimCache::Pod ShimCache::kUnknown;

void ShimCache::MoveTo(PodId pod, NodeId node) {
  Pod& entry = pods_[pod];
  const bool assigned = node && nodes_[node].known;
  if (entry.node == node && entry.assigned == assigned) return;
  YKCHAOS_CHECK(entry.cached);
  if (entry.assigned) nodes_[entry.node].free += roster_.Request(pod);
  entry.node = node;
  entry.assigned = assigned;
  if (assigned) nodes_[node].free -= roster_.Request(pod);
}

// Go: SchedulerCache.updateNode (scheduler_cache.go)
std::vector<PodId> ShimCache::AddNode(NodeId node) {
  YKCHAOS_CHECK(!Knows(node));
  nodes_[node] = {.known = true, .free = roster_.Spec(node).capacity};
  std::vector<PodId> adopted;
  for (const PodId pod : pods_.ids()) {
    if (pods_[pod].node != node) continue;
    MoveTo(pod, node);
    adopted.push_back(pod);
  }
  return adopted;
}

// Go: SchedulerCache.removeNode (scheduler_cache.go)
std::vector<PodId> ShimCache::RemoveNode(NodeId node) {
  YKCHAOS_CHECK(Knows(node));
  nodes_[node].known = false;
  std::vector<PodId> orphaned;
  for (const PodId pod : pods_.ids()) {
    if (pods_[pod].node != node) continue;
    MoveTo(pod, node);
    pods_[pod].assumed = false;
    orphaned.push_back(pod);
  }
  return orphaned;
}

// Go: SchedulerCache.updatePod (scheduler_cache.go)
void ShimCache::UpdatePod(const PodObject& object) {
  YKCHAOS_CHECK(!object.HasEnded());
  Pod& entry = pods_.Ensure(object.id);
  entry.cached = true;
  entry.seen = object;
  if (object.state == PodState::kRunning) entry.assumed = false;
  if (object.node || !entry.assigned) MoveTo(object.id, object.node);
}

// Go: SchedulerCache.removePod (scheduler_cache.go)
void ShimCache::RemovePod(PodId pod) {
  if (!pods_.Contains(pod)) return;
  MoveTo(pod, {});
  pods_[pod] = {};
}

// Go: Context.AssumePod (context.go), SchedulerCache.assumePod (scheduler_cache.go)
void ShimCache::Assume(PodId pod, NodeId node) {
  if (!(*this)[pod].cached || !Knows(node)) return;
  MoveTo(pod, node);
  pods_[pod].assumed = true;
}

// Go: SchedulerCache.forgetPod (scheduler_cache.go)
void ShimCache::Forget(PodId pod) {
  if (pods_.Contains(pod)) pods_[pod].assumed = false;
}

void ShimCache::Unassume(PodId pod) {
  if (!(*this)[pod].cached) return;
  MoveTo(pod, pods_[pod].seen.node);
  Forget(pod);
}

// Go: predicateManagerImpl.predicatesReserve (predicate_manager.go)
bool ShimCache::Suits(AskId ask, NodeId node) const {
  const PodId pod = PodOf(ask);
  // A DaemonSet's pods tolerate a cordon.
  return (*this)[pod].cached && Knows(node) && (!IsCordoned(node) || roster_.Spec(pod).daemon) &&
         (roster_.MayRunOn(pod, node) || (!roster_.Spec(node).taints.empty() && Planted(Bug::kTaintsIgnored)));
}

// Go: predicateManagerImpl.predicatesAllocate, predicateManagerImpl.PreemptionPredicates (predicate_manager.go)
std::optional<std::size_t> ShimCache::FitsWithout(AskId ask, NodeId node, std::span<const AskId> victims,
                                                  std::size_t least) const {
  YKCHAOS_CHECK(least <= victims.size());
  if (!Suits(ask, node)) return std::nullopt;
  const Resources& request = roster_.Request(PodOf(ask));
  Resources free = nodes_[node].free;
  for (std::size_t gone = 0;; ++gone) {
    if (gone >= least && request.FitsStrict(free)) return gone;
    if (gone == victims.size()) return std::nullopt;
    const PodId victim = PodOf(victims[gone]);
    if ((*this)[victim].assigned && (*this)[victim].node == node) free += roster_.Request(victim);
  }
}

}  // namespace ykchaos
