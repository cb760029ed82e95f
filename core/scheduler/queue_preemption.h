// One attempt to make room for an ask at the cost of other queues.
#pragma once

#include "core/scheduler/core.h"
#include "core/scheduler/node_victims.h"

namespace ykchaos {

// When the ask may next make an attempt. kNever if only a change to the books could allow one.
Time NextAttemptAt(const Core& core, const Ask& ask);

// Stamps the attempt. On success the victims are marked and the ask holds a reservation.
bool AttemptQueuePreemption(Core& core, Ask& ask, Shortage shortage);

}  // namespace ykchaos
