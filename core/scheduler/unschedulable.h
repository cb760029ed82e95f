// The signal that autoscalers wait for: this ask would run if there were more nodes.
// Go: core/pkg/scheduler/objects/{application.go,queue.go}, core/pkg/scheduler/scheduler.go
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

void RequestUnschedulableScan(Core& core);

// Tells the shim of each ask that a cycle has tried and that lacks only a node: its user's limits and its queues'
// maxima have room for it. Each ask is reported once.
void SignalUnschedulableAsks(Core& core);

}  // namespace ykchaos
