// A pod that is resized in place.
// Go: core/pkg/scheduler/partition.go, core/pkg/scheduler/objects/{application.go,node.go}
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

// The ask must not be absent. No room and no quota is checked. `size` must outlive the core.
void ResizeAsk(Core& core, Ask& ask, const Resources& size);

}  // namespace ykchaos
