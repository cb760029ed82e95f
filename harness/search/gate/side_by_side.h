// Two timelines in two columns.
#pragma once

#include <string>

#include "harness/search/gate/traits.h"
#include "oracles/history.h"

namespace ykchaos {

// Indented lines, with a mark between the columns where they differ. It shows the events that tell most and those that
// `trait` is about, and leaves out long stretches in which both sides agree.
std::string SideBySide(const History& base, const History& patched, const Trait& trait);

}  // namespace ykchaos
