// Placement rules, ACLs, and the users and queue names that meet them. Call these only inside Generate.
#pragma once

#include "core/model/cluster_spec.h"
#include "core/model/queue_config.h"

namespace ykchaos {

// Replaces the partition's placement rules and ACLs, and adds some of the queues that they name. The result need not
// be a valid config.
void GeneratePlacement(PartitionConfig& partition);

// Gives the pod an owner and a namespace. Now and then it spoils the queue that the pod asks for.
void VaryApplicant(PodSpec& pod);

}  // namespace ykchaos
