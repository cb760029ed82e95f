// Writes the fields that limit a pod's nodes, as a pod's spec and a task group both have them.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/model/cluster_spec.h"

namespace ykchaos {

// Sets `nodeSelector`, `tolerations`, `affinity` and `topologySpreadConstraints`. `own_node` is a DaemonSet pod's.
void WritePlacement(const PodSpec& pod, const std::string& own_node, nlohmann::json& spec);

}  // namespace ykchaos
