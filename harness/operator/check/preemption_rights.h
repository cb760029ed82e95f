// Who can preempt whom, by the config alone.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/model/queue_config.h"

namespace ykchaos {

struct PreemptionRights {
  struct Victim {
    std::string leaf;
    // How far the asking pod's priority must be above the victim's. 0 if equal will do.
    std::int64_t priority_needed = 0;
  };

  std::string leaf;
  std::vector<Victim> victims;
  // If there are none.
  std::string why_not;
  // Another leaf is within reach, under the same guarantee. That gives no right, but 1.9.0 evicts there at times.
  bool shares_guarantee = false;
};

// `leaves` may be dynamic ones. The result is in their order.
std::vector<PreemptionRights> RightsAmong(const PartitionConfig& partition, const std::vector<std::string>& leaves);

// A line for each leaf that can preempt, and one for each reason why the others cannot.
std::vector<std::string> DescribeRights(const std::vector<PreemptionRights>& rights);

}  // namespace ykchaos
