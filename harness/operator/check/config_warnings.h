// What is valid in a queue config, and will surprise. Each warning says what to change.
#pragma once

#include <vector>

#include "core/model/queue_config.h"
#include "core/model/resource_types.h"

namespace ykchaos {

// With those that the reader noted, in the order of their lines.
std::vector<Remark> WarningsAbout(const QueueConfig& config, const ResourceTypes& types);

}  // namespace ykchaos
