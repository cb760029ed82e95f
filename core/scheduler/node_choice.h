// Finds a node for one ask: to run on at once, or to reserve.
// Go: core/pkg/scheduler/partition.go, core/pkg/scheduler/objects/{application.go,node.go}
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

// Each of these returns true if it has placed the ask, or reserved a node for it.
bool TryNode(Core& core, Ask& ask, NodeId node);
bool TryOpenNodes(Core& core, Ask& ask);
bool TryReserving(Core& core, Ask& ask);

// YuniKorn reserves any node that is as large as the ask, and never looks again. With the fix, it leaves alone a node
// that does not suit the ask, or where the pods that it cannot evict leave too little room.
bool IsHopeless(const Core& core, const Ask& ask, NodeId id);

// Sends the pod a Kubernetes event, unless it has had one.
void ExplainWait(const Core& core, Ask& ask);

}  // namespace ykchaos
