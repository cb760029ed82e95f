// The pods that the Spark operator and Spark itself make of a SparkApplication.
#pragma once

#include <string>
#include <vector>

#include "harness/kube/workload_kinds.h"

namespace ykchaos {

// The driver, and then the executors if there are any.
std::vector<WorkloadPart> ReadSparkApplication(const YamlValue& manifest, const std::string& name,
                                               ManifestContext& context);

}  // namespace ykchaos
