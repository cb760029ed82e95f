// A user's own queue config, for a search that keeps to it.
#pragma once

#include <memory>
#include <vector>

#include "harness/operator/check/entrances.h"
#include "harness/search/generate/user_sizes.h"

namespace ykchaos {

struct UserTree {
  std::shared_ptr<const QueueConfig> config;
  ResourceTypes types;
  // In the order of their leaves, and a few at most for each.
  std::vector<Entrance> entrances;
  // When this is false, there is nothing to search for.
  bool can_preempt = false;
  // If they are empty, the search makes up sizes to suit the config.
  UserSizes sizes;
};

UserTree MapUserTree(std::shared_ptr<const QueueConfig> config, const ResourceTypes& types, UserSizes sizes = {});

}  // namespace ykchaos
