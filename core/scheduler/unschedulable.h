// The signal that autoscalers wait for: this ask would run if there were more nodes.
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

void RequestUnschedulableScan(Core& core);

// Signals, once each, the attempted asks that user limits and the configured maxima have room for.
void SignalUnschedulableAsks(Core& core);

}  // namespace ykchaos
