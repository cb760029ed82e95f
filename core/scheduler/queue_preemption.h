// One attempt to make room for an ask at the cost of other queues.
// Go: core/pkg/common/resources/resources.go, core/pkg/scheduler/objects/preemption.go
#pragma once

#include "core/scheduler/core.h"
#include "core/scheduler/node_victims.h"

namespace ykchaos {

// When the ask may next make an attempt. kNever if only a change to the books could allow one.
Time NextAttemptAt(const Core& core, const Ask& ask);

// Makes one attempt and records its time. The ask must be pending, not yet triggered, and have no required node. On
// success the victims are marked and the ask holds a reservation.
bool AttemptQueuePreemption(Core& core, Ask& ask, Shortage shortage);

}  // namespace ykchaos
