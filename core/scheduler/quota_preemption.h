// Bringing a queue back under a max that a reload lowered.
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

// After a reload has set the queue's max and delay.
void RetimeQuotaPreemption(Core& core, Queue& queue, const Resources& old_max, Duration old_delay);
// After an allocation arrived that no max was checked for.
void WatchQuotasOnPath(Core& core, Queue& leaf);

// Preempts in each queue whose deadline has passed. Throws Panic.
void ScanQuotas(Core& core, Queue& queue);

}  // namespace ykchaos
