#include "harness/sim/shim_cache.h"

#include <optional>
#include <span>

#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {

const ShimCache::Pod ShimCache::kUnknown;

void ShimCache::MoveTo(PodId pod, NodeId node) {
  Pod& entry = pods_[pod];
  const bool assigned = node && nodes_[node].known;
  if (entry.node == node && entry.assigned == assigned) return;
  if (entry.assigned) nodes_[entry.node].free += roster_.Request(pod);
  entry.node = node;
  entry.assigned = assigned;
  if (assigned) nodes_[node].free -= roster_.Request(pod);
}

std::vector<PodId> ShimCache::AddNode(NodeId node) {
  nodes_[node] = {.known = true, .free = roster_.Spec(node).capacity};
  std::vector<PodId> adopted;
  for (const PodId pod : pods_.ids()) {
    if (pods_[pod].node != node) continue;
    MoveTo(pod, node);
    adopted.push_back(pod);
  }
  return adopted;
}

std::vector<PodId> ShimCache::RemoveNode(NodeId node) {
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

void ShimCache::UpdatePod(const PodObject& object) {
  Pod& entry = pods_.Ensure(object.id);
  entry.cached = true;
  entry.seen = object;
  if (object.state == PodState::kRunning) entry.assumed = false;
  if (object.node || !entry.assigned) MoveTo(object.id, object.node);
}

void ShimCache::RemovePod(PodId pod) {
  if (!pods_.Contains(pod)) return;
  MoveTo(pod, {});
  pods_[pod] = {};
}

void ShimCache::Assume(PodId pod, NodeId node) {
  if (!(*this)[pod].cached || !Knows(node)) return;
  MoveTo(pod, node);
  pods_[pod].assumed = true;
}

void ShimCache::Forget(PodId pod) {
  if (pods_.Contains(pod)) pods_[pod].assumed = false;
}

void ShimCache::Unassume(PodId pod) {
  if (!(*this)[pod].cached) return;
  MoveTo(pod, pods_[pod].seen.node);
  Forget(pod);
}

bool ShimCache::Suits(AskId ask, NodeId node) const {
  const PodId pod = PodOf(ask);
  // A DaemonSet's pods tolerate a cordon.
  return (*this)[pod].cached && Knows(node) && (!IsCordoned(node) || roster_.Spec(pod).daemon) &&
         (roster_.MayRunOn(pod, node) || (!roster_.Spec(node).taints.empty() && Planted(Bug::kTaintsIgnored)));
}

std::optional<std::size_t> ShimCache::FitsWithout(AskId ask, NodeId node, std::span<const AskId> victims,
                                                  std::size_t least) const {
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
