// The verdict of YuniKorn 1.9.0's validator on a config whose shape is already right.
#pragma once

#include <string>

#include "core/model/queue_config.h"
#include "core/model/resource_types.h"

namespace ykchaos {

// Throws InputError at the first fault, naming `file` and the line of the queue, limit or rule.
void ValidateQueueConfig(const QueueConfig& config, const ResourceTypes& types, const std::string& file);
bool IsValidQueueConfig(const QueueConfig& config, const ResourceTypes& types);

}  // namespace ykchaos
