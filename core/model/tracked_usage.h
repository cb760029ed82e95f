// One line of what the REST API reports under usage/users and usage/groups.
#pragma once

#include <string>
#include <tuple>

#include "core/model/resources.h"

namespace ykchaos {

// What one user or one group uses in a queue and below it.
struct TrackedUsage {
  bool operator==(const TrackedUsage&) const = default;
  auto Key() const { return std::tie(is_group, name, queue); }

  bool is_group = false;
  std::string name;
  std::string queue;
  Resources used;
};

}  // namespace ykchaos
