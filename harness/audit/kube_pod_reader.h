// Reads a Pod object. The shim's cache has the same fields as the API server, but for `metadata` and `spec` around
// them.
#pragma once

#include "harness/audit/cluster_dump.h"
#include "harness/audit/json_stream.h"

namespace ykchaos {

KubePod ReadKubePod(JsonValue object, ClusterDump& dump);

}  // namespace ykchaos
