// Random queue trees. Call these only inside Generate (choices.h).
#pragma once

#include <string>
#include <vector>

#include "core/model/queue_config.h"
#include "core/model/resource_types.h"
#include "harness/search/generate/features.h"

namespace ykchaos {

// Valid, and sized to a cluster of this total capacity.
QueueConfig GenerateQueues(const Features& features, const Resources& cluster, const ResourceTypes& types);

// A valid config with the same queues, as after an operator's edit.
QueueConfig EditQueues(const QueueConfig& config, const Features& features, const Resources& cluster,
                       const ResourceTypes& types);

// The paths that pods can be sent to, dynamic ones included. The first is the one to fill the cluster from.
std::vector<std::string> LeafPaths(const QueueConfig& config);

}  // namespace ykchaos
