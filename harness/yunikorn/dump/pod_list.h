// What an audit keeps of a pod, from the shim's cache or from a pod list.
#pragma once

#include "harness/kube/api_objects.h"
#include "harness/yunikorn/dump/cluster_dump.h"

namespace ykchaos {

// The result points into `dump`. Throws BadValue.
KubePod KeepPod(const ApiPod& pod, ClusterDump& dump);

}  // namespace ykchaos
