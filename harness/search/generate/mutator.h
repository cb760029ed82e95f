// Random changes to a scenario, so that the search can build on one that reached a rare probe. Call this only inside
// Generate (choices.h).
#pragma once

#include <optional>

#include "harness/scenario/scenario.h"
#include "harness/search/generate/user_tree.h"

namespace ykchaos {

// With a `tree` the queue config stays as it is. None if the changes made no sound scenario, or too large a one.
std::optional<Scenario> Mutate(Scenario scenario, const UserTree* tree, int changes);

}  // namespace ykchaos
