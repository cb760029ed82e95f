// The known bug that fits a violation in a real cluster, and what gets the cluster going again.
#pragma once

#include <string>

#include "harness/operator/audit/pod_facts.h"
#include "oracles/violation.h"

namespace ykchaos {

struct Advice {
  // The name of a fix in the track record. Empty if none fits.
  std::string known_bug;
  std::string remedy;
};

Advice AdviceOn(const Violation& violation, const ClusterFacts& facts);

}  // namespace ykchaos
