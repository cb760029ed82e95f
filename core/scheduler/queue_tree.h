// The shape of the queue tree, and what its limits leave.
// Go: core/pkg/scheduler/objects/queue.go, core/pkg/scheduler/{partition.go,partition_manager.go}
#pragma once

#include <string_view>

#include "core/scheduler/core.h"

namespace ykchaos {

// Builds the tree, or brings it in line with a reloaded config. A queue that the config lacks starts to drain.
void ApplyConfig(Core& core, const PartitionConfig& config);

// `path` is in lower case.
Queue* FindQueue(const Core& core, std::string_view path);
Queue& DeepestQueueOn(const Core& core, std::string_view path);

// Creates a leaf and whatever is missing above it. Null if the nearest queue is a leaf or is draining.
Queue* CreateDynamicLeaf(Core& core, std::string_view path);

// What scheduling and preemption see of a queue. YuniKorn sees only the applications of a leaf and only the children of
// a parent, although a reload can leave a queue with both.
struct Contents {
  bool applications = false;
  bool children = false;
};
inline Contents SeenContents(const Core& core, const Queue& queue) {
  if (core.fixes.Has(Fix::kServeRetypedQueue)) return {true, true};
  return {queue.leaf, !queue.leaf};
}

void RemoveEmptyQueues(Queue& queue);
void RequestQueueCleanup(Core& core);

// What the maxima on the path leave, the cluster's size included.
Resources Headroom(const Queue& queue);
// What the queue's own max leaves once the victims are gone and the asks that marked them are placed.
Resources SettledHeadroom(const Queue& queue);
// The lowest max of each type on the path. EffectiveMax includes root's, which is the cluster's size. ConfiguredMax
// does not.
Resources EffectiveMax(const Queue& queue);
Resources ConfiguredMax(const Queue& queue);

}  // namespace ykchaos
