// Random edits of a queue config, as an operator might make them. Call these only inside Generate (choices.h).
#pragma once

#include <string>

#include "core/model/queue_config.h"

namespace ykchaos {

// Amounts are a few CPUs. The result need not be valid.
void MutatePartition(PartitionConfig& partition);

// Turns quota preemption on, with a short delay.
void EnableQuotaPreemption(PartitionConfig& partition);
// Gives the queue at `path`, or its parent, a max of a few CPUs.
void LowerMax(PartitionConfig& partition, const std::string& path);

// Gives the node sorting policy new resource weights.
void WeighResources(PartitionConfig& partition);

// Gives priority fences and offsets to some of the queues from root down to `path`.
void RankQueuesOn(PartitionConfig& partition, const std::string& path);

}  // namespace ykchaos
