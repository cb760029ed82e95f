// What an operator should know of guarantees that hold.
#pragma once

#include <string>
#include <vector>

#include "harness/operator/guarantees/shortfalls.h"

namespace ykchaos {

// Whole sentences.
std::vector<std::string> CaveatsOn(const QueueMap& map, const Assessment& assessment, FixSet fixes);

}  // namespace ykchaos
