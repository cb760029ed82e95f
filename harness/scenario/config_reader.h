// Reads a YuniKorn queue config, and refuses what YuniKorn 1.9.0's validator refuses.
#pragma once

#include "core/model/queue_config.h"
#include "core/model/resource_types.h"
#include "harness/scenario/yaml_value.h"

namespace ykchaos {

// Adds the resource types that the config names to `types`. Throws InputError.
QueueConfig ReadQueueConfig(const YamlValue& yaml, ResourceTypes& types);

// Throws InputError for a config that passes the validator, and with which YuniKorn still schedules nothing.
void RequireRunnable(const QueueConfig& config, const std::string& file);

}  // namespace ykchaos
