// What protects one pod from another's queue preemption. Both the laws and the search for a witness use it.
#pragma once

#include <optional>

#include "oracles/replay.h"
#include "oracles/rules.h"

namespace ykchaos {

// The first law that bars `asker` from taking `victim`, whatever the usage. The asker must have a leaf.
std::optional<Rule> BarringLaw(const Replay& replay, PodId asker, PodId victim);
// A foreign victim has no leaf.
std::optional<Rule> BarringLaw(const PodSpec& asker_spec, const PromisedQueue& asker_leaf, const PodSpec& victim_spec,
                               const PromisedQueue* victim_leaf);

}  // namespace ykchaos
