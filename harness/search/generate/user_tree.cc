#include "harness/search/generate/user_tree.h"

#include <algorithm>
#include <string>
#include <utility>

#include "harness/operator/check/preemption_rights.h"

namespace ykchaos {

UserTree MapUserTree(std::shared_ptr<const QueueConfig> config, const ResourceTypes& types, UserSizes sizes) {
  constexpr std::size_t kMostEntrancesOfALeaf = 3;
  UserTree tree = {.config = std::move(config), .types = types, .sizes = std::move(sizes)};
  std::vector<std::string> leaves;
  std::size_t of_this_leaf = 0;
  for (Entrance& entrance : FindEntrances(tree.config, types)) {
    if (leaves.empty() || leaves.back() != entrance.leaf) {
      leaves.push_back(entrance.leaf);
      of_this_leaf = 0;
    }
    if (++of_this_leaf <= kMostEntrancesOfALeaf) tree.entrances.push_back(std::move(entrance));
  }
  tree.can_preempt = std::ranges::any_of(
      RightsAmong(*tree.config->DefaultPartition(), leaves),
      [](const PreemptionRights& rights) { return !rights.victims.empty() || rights.shares_guarantee; });
  return tree;
}

}  // namespace ykchaos
