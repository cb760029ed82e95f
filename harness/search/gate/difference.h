// Makes a proved difference small, and finds two runs that show it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/recording/recording_file.h"
#include "harness/search/gate/gate.h"

namespace ykchaos {

// The smallest scenario found in which the same trait still leans the same way. It is checked on seeds that the
// shrinking did not use, and is none if that fails or nothing could be cut. Forks.
std::optional<Scenario> ShrinkDifference(const Contenders& contenders, const Scenario& scenario, const Leaning& leaning,
                                         GateDeadline deadline);

// A scenario in which a difference shows, and the first seed to try.
struct DifferenceToShow {
  Scenario scenario;
  Leaning leaning;
};

struct ShownPair {
  // The scenario in each has the seed of the pair.
  StoredRun patched;
  StoredRun base;
};

// For each, the first of a few seeds on which it shows, if any. Forks.
std::vector<std::optional<ShownPair>> ShowDifferences(const Contenders& contenders,
                                                      const std::vector<DifferenceToShow>& showings);

}  // namespace ykchaos
