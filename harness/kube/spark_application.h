// The pods that the Spark operator and Spark itself make of a SparkApplication.
#pragma once

#include <vector>

#include "harness/kube/controlled_pods.h"

namespace ykchaos {

// The driver, and then the executors if there are any.
std::vector<WorkloadPart> ReadSparkApplication(const Workload& application, ManifestContext& context);

}  // namespace ykchaos
