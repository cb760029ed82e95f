// The edits of a config that advice is made of.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness/operator/guarantees/queue_map.h"

namespace ykchaos {

struct ConfigChange {
  // An instruction: "remove priority.offset: 100 on root.batch".
  std::string text;
  std::function<void(PartitionConfig&)> edit;
  // It changes where pods land.
  bool moves_pods = false;
};

// Takes the setting away, or puts it right.
ConfigChange Undoing(const QueueMap& map, const Setting& setting);

// Lowers the queue's max to its guarantee, so that it borrows nothing.
ConfigChange CappingAtGuarantee(const std::string& queue);

// Null if YuniKorn would refuse the changed config.
std::unique_ptr<QueueMap> Changed(const QueueMap& map, const std::vector<ConfigChange>& changes);

}  // namespace ykchaos
