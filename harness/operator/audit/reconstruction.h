// A dump as the history and the snapshot that the oracles take. A pod's id is its place among the facts.
#pragma once

#include "harness/operator/audit/pod_facts.h"
#include "oracles/history.h"

namespace ykchaos {

struct Reconstruction {
  History history;
  Snapshot snapshot;
};

Reconstruction Reconstruct(const ClusterDump& dump, const ClusterFacts& facts);

}  // namespace ykchaos
