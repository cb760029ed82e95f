// Release 1.6 sends no event when it marks a victim, and 1.7 none for a DaemonSet pod's victims. Their logs tell.
#pragma once

#include <string_view>

#include "harness/yunikorn/core_events.h"
#include "oracles/history.h"

namespace ykchaos {

// Adds to the history each mark that the log tells of and the events do not.
void AddMarksFromLog(std::string_view log, const PodFinder& find_pod, const TimeOfNanoseconds& time_of,
                     History& history);

}  // namespace ykchaos
