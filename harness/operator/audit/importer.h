// A real cluster's state, as a scenario that starts in it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/scenario/scenario.h"
#include "harness/yunikorn/dump/cluster_dump.h"

namespace ykchaos {

// Its notices say what was left out. With `anonymous`, no name of the cluster's is kept. Throws InputError.
Scenario ImportCluster(const ClusterDump& dump, bool anonymous);

// For a what-if that names the cluster's own pods. It is not meant to be written to a file.
struct ClusterTwin {
  // Its running pods start in the order of their ages, by which victims are chosen.
  Scenario scenario;
  // By submit and ordinal, as NAMESPACE/NAME.
  std::map<std::string, std::vector<std::string>> pod_names;
};
ClusterTwin TwinOf(const ClusterDump& dump);

}  // namespace ykchaos
