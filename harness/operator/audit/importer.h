// A real cluster's state, as a scenario that starts in it.
#pragma once

#include "harness/scenario/scenario.h"
#include "harness/yunikorn/dump/cluster_dump.h"

namespace ykchaos {

// Its notices say what was left out. With `anonymous`, no name of the cluster's is kept. Throws InputError.
Scenario ImportCluster(const ClusterDump& dump, bool anonymous);

}  // namespace ykchaos
