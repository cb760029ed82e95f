// One scheduling cycle: reserved asks, then placeholder swaps, then normal placement. Like YuniKorn's, it ends at its
// first result, which is an allocation, a reservation or the start of a swap.
// Go: core/pkg/scheduler/{context.go,partition.go}, core/pkg/scheduler/objects/{application.go,node.go,queue.go}
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

struct CycleOutcome {
  // An ask was placed or paired, which starts the next cycle at once.
  bool placed = false;
  // The books changed, if only by the stamp of a failed preemption attempt.
  bool changed = false;
  // If nothing changed, no cycle before this time will change anything either, unless the core or the shim's cache is
  // told something new.
  Time quiet_until = kNever;
};

CycleOutcome RunCycle(Core& core);

}  // namespace ykchaos
