// The sizes of a user's own nodes and pods, for a search that keeps to them.
#pragma once

#include <vector>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// The most common first. Each pod fits one of the nodes, and each node holds one of the pods.
struct UserSizes {
  bool empty() const { return pods.empty(); }

  std::vector<Resources> nodes;
  std::vector<Resources> pods;
};

// Of the pods that YuniKorn places and that request anything. Empty if none fits a node.
UserSizes SizesIn(const Scenario& scenario);

}  // namespace ykchaos
