// The lawful reasons for which the shim keeps a pending pod from the core, or from its node.
#pragma once

#include <cstdint>
#include <string>

#include "harness/operator/audit/pod_facts.h"

namespace ykchaos {

// A pod reaches the core in three seconds, and a gang's members in five.
inline constexpr Duration kUsualPassage = 10s;

enum class Hold : std::uint8_t {
  kNone,
  kTerminating,
  kGates,
  // Its scheduling gates have been removed, and its status does not say when.
  kGatesLifted,
  // It has a volume claim, which may be missing or being deleted. Neither a dump nor a pod list shows that.
  kClaims,
  // There is no pod list, and the shim's cache does not show whether the pod has volume claims.
  kPerhapsClaims,
  // It has its node, and the bind waits for a volume to be provisioned.
  kVolumeBinding,
};

Hold HoldOn(const PodFacts& pod, const ClusterDump& dump);

// Empty for kNone.
std::string DescribeHold(Hold hold, const PodFacts& pod);

}  // namespace ykchaos
