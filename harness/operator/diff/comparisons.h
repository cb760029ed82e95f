// The ways in which two configs are compared. Each has a file of its own.
#pragma once

#include <string>
#include <vector>

#include "harness/operator/diff/change.h"
#include "harness/operator/guarantees/queue_map.h"
#include "harness/yunikorn/dump/cluster_dump.h"

namespace ykchaos {

// What goes wrong, or waits for a restart, when a running scheduler takes up the new config.
Changes ReloadChanges(const ConfigPair& pair);

// Each guarantee, max and maxapplications that is different.
Changes AmountChanges(const ConfigPair& pair);

// Who can preempt whom. The first of each change's queues is the one that preempts.
Changes PreemptionChanges(const QueueMap& before, const QueueMap& after);

// The guarantees that become unenforceable, or are mended. `rights` are the PreemptionChanges.
Changes GuaranteeChanges(const ConfigPair& pair, const QueueMap& before, const QueueMap& after, const Changes& rights);

// Whose applications go to another queue, or are rejected. A cluster, which may be null, adds its own.
Changes PlacementChanges(const ConfigPair& pair, const ClusterDump* cluster);

// The pods of a cluster that the reload evicts or strands. The pair's types must begin with the cluster's.
Changes PodChanges(const ConfigPair& pair, const ClusterDump& cluster, std::vector<std::string>& notices);

}  // namespace ykchaos
