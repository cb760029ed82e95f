// Go: k8shim/pkg/cache/context.go, k8shim/pkg/cache/external/scheduler_cache.go
#include "harness/sim/shim_cache.h"

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "core/base/draws.h"
#include "core/base/errors.h"

namespace ykchaos {

const ShimCache::Pod ShimCache::kUnknown;

void ShimCache::NoteChange() {
  ++changes_;
  neighbourhood_of_ = nullptr;
}

Shape ShimCache::FindShape(const PodSpec& spec) {
  const std::uint64_t hash = Combine(Combine(HashName(spec.node), spec.request[kVcore]), spec.request[kMemory]);
  const auto [first, last] = shapes_.equal_range(hash);
  for (const auto& [key, known] : std::ranges::subrange(first, last)) {
    const PodSpec& other = *known.first;
    if (&other == &spec || (other.request == spec.request && other.daemon == spec.daemon &&
                            other.NodeConstraints() == spec.NodeConstraints()))
      return known.second;
  }
  return shapes_.emplace(hash, std::pair(&spec, static_cast<Shape>(shapes_.size() + 1)))->second.second;
}

void ShimCache::SetCordoned(NodeId node, bool cordoned) {
  nodes_[node].cordoned = cordoned;
  NoteChange();
}

void ShimCache::MoveTo(PodId pod, NodeId node) {
  Pod& entry = pods_[pod];
  const bool assigned = node && nodes_[node].known;
  if (entry.node == node && entry.assigned == assigned) return;
  YKCHAOS_CHECK(entry.cached);
  if (entry.assigned) CountOnNode(pod, false);
  entry.node = node;
  entry.assigned = assigned;
  if (assigned) CountOnNode(pod, true);
}

void ShimCache::CountOnNode(PodId pod, bool counts) {
  const PodSpec& spec = roster_.Spec(pod);
  Node& host = nodes_[pods_[pod].node];
  NoteChange();
  if (!spec.relations.anti_affinity.empty()) shunning_ += counts ? 1 : -1;
  if (counts) {
    host.free -= SizeOf(pod);
    if (!spec.host_ports.empty()) host.with_host_ports.push_back(pod);
    if (spec.relations.HasAny()) related_.insert(pod);
  } else {
    host.free += SizeOf(pod);
    // A node's ports are a set, so a pod that leaves frees its ports even if another pod there has them too.
    std::erase_if(host.with_host_ports, [&](PodId other) {
      return other == pod ||
             (!counts_host_ports_ && std::ranges::includes(spec.host_ports, roster_.Spec(other).host_ports));
    });
    related_.erase(pod);
  }
}

// Go: SchedulerCache.updateNode (scheduler_cache.go)
void ShimCache::UpdateNode(NodeId node, Revision revision) {
  nodes_[node].free += roster_.Spec(node, revision).capacity - Spec(node).capacity;
  nodes_[node].revision = revision;
  NoteChange();
}

// Go: SchedulerCache.updateNode (scheduler_cache.go)
std::vector<PodId> ShimCache::AddNode(NodeId node, Revision revision) {
  YKCHAOS_CHECK(!Knows(node));
  nodes_[node] = {.known = true, .revision = revision, .free = roster_.Spec(node, revision).capacity};
  NoteChange();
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
  NoteChange();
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
  if (!std::exchange(entry.cached, true)) {
    entry.shape = FindShape(roster_.Spec(object.id));
    // The core may have its ask already.
    ++changes_;
    ++arrivals_;
  }
  if (object.revision != 0) entry.shape = kUniqueShape;
  if (entry.assigned && entry.seen.revision != object.revision)
    nodes_[entry.node].free += SizeOf(object.id) - roster_.Request(object.id, object.revision);
  if (entry.seen.terminating != object.terminating || entry.seen.revision != object.revision) NoteChange();
  entry.seen = object;
  if (object.state == PodState::kRunning) entry.assumed = false;
  if (object.node || !entry.assigned) MoveTo(object.id, object.node);
  // An update takes the pod off its node and puts it back, which notes its ports again.
  if (entry.assigned && !roster_.Spec(object.id).host_ports.empty()) {
    CountOnNode(object.id, false);
    CountOnNode(object.id, true);
  }
}

// Go: SchedulerCache.removePod (scheduler_cache.go)
void ShimCache::RemovePod(PodId pod) {
  if (!pods_.Contains(pod)) return;
  MoveTo(pod, {});
  pods_[pod] = {};
  ++changes_;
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

}  // namespace ykchaos
