// What is valid in a queue config, and will surprise. Each warning says what to change.
#pragma once

#include <string>
#include <vector>

#include "core/model/queue_config.h"
#include "core/model/resource_types.h"

namespace ykchaos {

// YuniKorn drops a max in which no amount is above zero (setResources in the core's queue.go).
std::vector<Remark> WarningsOfZeroMax(const QueueSpec& queue, const std::string& path);

// All warnings, including those that the config reader noted, in the order of their lines.
std::vector<Remark> WarningsAbout(const QueueConfig& config, const ResourceTypes& types);

}  // namespace ykchaos
