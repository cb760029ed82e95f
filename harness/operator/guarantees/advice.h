// Changes to a config that give queues their guarantees back, and cost no other queue its own.
#pragma once

#include <string>
#include <vector>

#include "harness/operator/guarantees/shortfalls.h"

namespace ykchaos {

// Each remedy is one sentence, and is enough by itself. A change is given only if the changed config is valid, the
// queues of `to_remedy` get their guarantees in it on the simulator, and no guarantee is at risk there that was safe
// `before`.
std::vector<std::string> AdviceFor(const QueueMap& map, FixSet fixes, const Assessment& before,
                                   const std::vector<const Shortfall*>& to_remedy);

// For a claim that falls short on the simulator for no reason that its worst case knows: each setting on its path
// whose removal alone lets the claim be met.
std::vector<Setting> BlameByRemoval(const QueueMap& map, FixSet fixes, const Claim& claim);

}  // namespace ykchaos
