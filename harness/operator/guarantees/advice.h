// Changes to a config that give queues their guarantees back, and cost no other queue its own.
#pragma once

#include <string>
#include <vector>

#include "harness/operator/guarantees/shortfalls.h"

namespace ykchaos {

// In words, each a whole way out. A change is given only if the changed config is valid, the queues of `to_cure` get
// their guarantees in it on the simulator, and no guarantee is at risk there that was safe `before`.
std::vector<std::string> AdviceFor(const QueueMap& map, FixSet fixes, const Assessment& before,
                                   const std::vector<const Shortfall*>& to_cure);

// For a claim that falls short on the simulator for no reason that its worst case knows: each setting on its path
// whose removal alone cures that.
std::vector<Setting> BlameByRemoval(const QueueMap& map, FixSet fixes, const Claim& claim);

}  // namespace ykchaos
