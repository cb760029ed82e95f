// A queue config as the text that YuniKorn reads, with defaults left out.
#pragma once

#include <string>
#include <string_view>

#include "core/model/queue_config.h"
#include "core/model/resource_types.h"

namespace ykchaos {

class YamlWriter;

// A whole queues.yaml.
std::string QueueConfigText(const QueueConfig& config, const ResourceTypes& types);

// The same as the value of `key` in a larger document.
void WriteQueueConfig(YamlWriter& out, std::string_view key, const QueueConfig& config, const ResourceTypes& types);

}  // namespace ykchaos
