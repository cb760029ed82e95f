// Tells a violation whose cause had been sent to the scheduler, but may have been waiting there for a slow call.
#pragma once

#include "harness/stage/recording.h"
#include "oracles/violation.h"

namespace ykchaos {

// Whether the violation began during a slow call or as it returned, and would be excused if all news since the start
// of that call had still been on its way.
bool IsBehindSlowCall(const Violation& violation, const Recording& recording);

}  // namespace ykchaos
