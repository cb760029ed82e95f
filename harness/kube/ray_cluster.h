// The pods and gangs that KubeRay makes, where it runs with YuniKorn as its batch scheduler.
#pragma once

#include <vector>

#include "harness/kube/controlled_pods.h"

namespace ykchaos {

std::vector<WorkloadPart> ReadRayCluster(const Workload& cluster, ManifestContext& context);
std::vector<WorkloadPart> ReadRayJob(const Workload& job, ManifestContext& context);

}  // namespace ykchaos
