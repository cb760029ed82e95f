// Making room for a DaemonSet's ask on the one node that it can use. Guarantees, fences and delays play no part.
// Go: core/pkg/scheduler/objects/{preemption_utilities.go,required_node_preemptor.go}
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

// The ask must have reserved its required node, and not have triggered yet. Returns whether victims were marked.
bool PreemptOnRequiredNode(Core& core, Ask& ask);

}  // namespace ykchaos
