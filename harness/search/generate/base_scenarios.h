// The plainest scenarios that preempt: one queue fills the cluster, and another comes for its guarantee.
// Mutations then make them interesting. Call these only inside Generate (choices.h).
#pragma once

#include <cstdint>

#include "harness/scenario/scenario.h"
#include "harness/search/generate/user_tree.h"

namespace ykchaos {

// No sum of generated amounts may come near the scenario format's limit.
inline constexpr std::int64_t kLargestAmount = std::int64_t{1} << 50;

Scenario BaseScenario();

// The cluster and the pods are sized to two of the tree's leaves. The tree must have an entrance: a way for a pod to
// reach a leaf.
Scenario BaseScenarioFor(const UserTree& tree);

}  // namespace ykchaos
