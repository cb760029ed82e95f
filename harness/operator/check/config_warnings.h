// What is valid in a queue config, and will surprise. Each warning says what to change.
#pragma once

#include <vector>

#include "core/model/queue_config.h"

namespace ykchaos {

// With those that the reader noted, in the order of their lines.
std::vector<Remark> WarningsAbout(const QueueConfig& config);

}  // namespace ykchaos
