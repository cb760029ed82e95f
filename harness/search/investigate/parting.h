// Where in the Go code failing runs part from passing ones.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "harness/coverage/coverage.h"

namespace ykchaos {

// What the runs of a scenario and of its variants have reached, on one binary. `failing` and `nearest` are not empty.
struct Spectrum {
  std::vector<Blocks> failing;
  std::vector<Blocks> failing_variants;
  std::vector<Blocks> passing_variants;
  // The runs of the passing variant that is nearest to the failing scenario.
  std::vector<Blocks> nearest;
};

// The blocks that every failing run reaches and no passing one does. The fewer they are, the nearer the passing runs.
std::size_t CountSuspects(const CoverageMap& map, const std::vector<Blocks>& failing,
                          const std::vector<Blocks>& passing);

// A line for each function that has a block which every failing run reaches and no nearest run does, or the reverse.
// A function comes early if the other variants that reach its block fail too, and those that do not pass.
std::vector<std::string> WhereRunsPart(const CoverageMap& map, const Spectrum& spectrum);

}  // namespace ykchaos
