// Folds a history into the usage of its queues.
#pragma once

#include <vector>

#include "reports/chart.h"

namespace ykchaos {

// One for each queue below root that is used, and each type that it limits or else that it uses first.
std::vector<QueueUsage> UsageOverTime(const History& history);

}  // namespace ykchaos
