// Turns the kinds of manifest that make pods into the submits that create the same pods as their controllers would.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "harness/kube/controlled_pods.h"

namespace ykchaos {

inline constexpr auto kWorkloadKinds = std::to_array<std::string_view>(
    {"Pod", "Job", "Deployment", "ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet", "CronJob",
     "SparkApplication", "ScheduledSparkApplication", "RayCluster", "RayJob", "PyTorchJob", "TFJob", "MPIJob"});

// `object` is of one of those kinds. Throws InputError.
std::vector<WorkloadPart> ReadWorkload(const YamlValue& object, ManifestContext& context);

// For a kind that is not modelled: whether its controller would make pods.
bool MakesPods(const YamlValue& object);

}  // namespace ykchaos
