// Reads a Pod object. The shim's cache has the same fields as the API server, but for `metadata` and `spec` around
// them.
#pragma once

#include "core/base/json_stream.h"
#include "harness/yunikorn/dump/cluster_dump.h"

namespace ykchaos {

KubePod ReadKubePod(JsonValue object, ClusterDump& dump);

}  // namespace ykchaos
