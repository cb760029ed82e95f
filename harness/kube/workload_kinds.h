// Turns the kinds of manifest that make pods into the submits that create the same pods as their controllers would.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "harness/kube/manifest_context.h"
#include "harness/kube/workload.h"

namespace ykchaos {

inline constexpr auto kWorkloadKinds =
    std::to_array<std::string_view>({"Pod", "Job", "Deployment", "ReplicaSet", "ReplicationController", "StatefulSet",
                                     "DaemonSet", "SparkApplication"});

struct WorkloadPart {
  // Its name need not be unique. If it has a `driver`, that is the part before it.
  Submit submit;
  // A DaemonSet's pod comes with its node.
  Time not_before{};
};

// `object` is of one of those kinds. Throws InputError.
std::vector<WorkloadPart> ReadWorkload(const YamlValue& object, ManifestContext& context);

// For a kind that is not modelled: whether its controller would make pods.
bool MakesPods(const YamlValue& object);

}  // namespace ykchaos
