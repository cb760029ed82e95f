// Reads a YuniKorn queue config, and refuses what YuniKorn 1.9.0's validator refuses.
#pragma once

#include <string>

#include "core/base/yaml_value.h"
#include "core/model/queue_config.h"
#include "core/model/resource_types.h"

namespace ykchaos {

// A config that a scheduler already runs needs no validation, and older releases accepted more than 1.9.0 does.
enum class Validation : bool { kSkip, kAsTheRelease };

// YuniKorn would turn the config down at a reload, and die of it at its start.
class RefusedConfig : public InputError {
 public:
  explicit RefusedConfig(const InputError& cause) : InputError(cause) {}
};

// Adds the resource types that the config names to `types`. Throws InputError.
QueueConfig ReadQueueConfig(const YamlValue& yaml, ResourceTypes& types,
                            Validation validation = Validation::kAsTheRelease);

// Throws InputError for a config that passes the validator, and with which the scheduler still dies at its start.
void RequireStartable(const QueueConfig& config, const std::string& file);

// The same, and also if YuniKorn schedules nothing with it, or if it has something that is not modelled.
void RequireRunnable(const QueueConfig& config, const std::string& file);

}  // namespace ykchaos
