// Which queue an application goes to.
// Go: core/pkg/scheduler/objects/queue.go, core/pkg/scheduler/partition.go,
//     core/pkg/scheduler/placement/{fixed_rule.go,placement.go,provided_rule.go,rule.go,tag_rule.go,user_rule.go}
#pragma once

#include "core/scheduler/core.h"

namespace ykchaos {

// Creates the queue if a rule allows that. Null rejects the application.
Queue* PlaceApplication(Core& core, const AppRequest& app);

// Where a running application goes that no rule places. It is made on first use.
Queue* RecoveryQueue(Core& core);

}  // namespace ykchaos
