// The kinds that start a workload each time that a schedule fires.
#pragma once

#include <vector>

#include "harness/kube/controlled_pods.h"

namespace ykchaos {

std::vector<WorkloadPart> ReadCronJob(const Workload& cron_job, ManifestContext& context);
std::vector<WorkloadPart> ReadScheduledSparkApplication(const Workload& scheduled, ManifestContext& context);

}  // namespace ykchaos
