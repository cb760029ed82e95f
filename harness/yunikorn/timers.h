// YuniKorn's fixed timers, as far as a run must wait for them.
#pragma once

#include "core/base/time.h"

namespace ykchaos {

// The shim takes one tick to send an application, one to see it accepted, and one to send its first ask.
inline constexpr int kTicksToFirstAsk = 3;
// From the state Completing to Completed.
inline constexpr Duration kCompletingTimeout = 30s;
// The retries of YuniKorn and of the Kubernetes client level off at this interval.
inline constexpr Duration kLongestRetryWait = 30s;
// A run goes on this long after a failed call or a dropped watch, on every target, so that any retry has shown.
inline constexpr Duration kWaitAfterFailure = kLongestRetryWait + 5s;

}  // namespace ykchaos
