// The pods that Kubernetes' own controllers make.
#pragma once

#include <vector>

#include "harness/kube/controlled_pods.h"

namespace ykchaos {

std::vector<WorkloadPart> ReadBarePod(const Workload& pod, const YamlValue& manifest, ManifestContext& context);
std::vector<WorkloadPart> ReadJob(const Workload& job, ManifestContext& context);
// A Deployment, ReplicaSet, ReplicationController or StatefulSet.
std::vector<WorkloadPart> ReadReplicas(const Workload& set, ManifestContext& context);
std::vector<WorkloadPart> ReadDaemonSet(const Workload& set, ManifestContext& context);

}  // namespace ykchaos
