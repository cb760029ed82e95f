// Bringing a queue back under a max that a reload lowered.
// Go: core/pkg/scheduler/objects/{preemption_utilities.go,queue.go,quota_preemptor.go}
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

// Sets, moves or clears the time at which the queue is preempted, after a reload has set its max and delay.
void RetimeQuotaPreemption(Core& core, Queue& queue, const Resources& old_max, Duration old_delay);
// Sets that time for each queue that a recovered allocation has taken over its max.
void WatchQuotasOnPath(Core& core, Queue& leaf);
// Call this when the leaf's usage has fallen. The next scan clears the time of each queue that is now within its max.
void ReviewQuotasOnPath(Core& core, const Queue& leaf);

// Preempts in each queue whose deadline has passed. Throws Panic.
void ScanQuotas(Core& core, Queue& queue);

}  // namespace ykchaos
