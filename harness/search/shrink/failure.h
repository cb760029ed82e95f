// Shrinks a failing scenario without letting it turn into another failure, or into one that needs a lucky seed.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// A scenario is played with this many seeds to see how steadily it fails.
inline constexpr std::uint64_t kSteadySeeds = 20;

struct Failure {
  Rule rule{};
  // The scheduler that breaks the rule.
  FixSet fixes;
  // It still does with these mends added, so the failure is none of their defects.
  FixSet despite;
  // It no longer does with these added as well, so the failure is one of their defects. Empty if that is not known.
  FixSet cured_by;
};

struct ShrunkFailure {
  // As its file would read. It fails on its own seed, and has no `require`.
  Scenario scenario;
  // Those up to kSteadySeeds on which it fails as a live run would be judged.
  std::vector<std::uint64_t> seeds;
};

// The failure must show on the scenario's own seed. No cut may lower how many of the first `watched_seeds` it shows on.
ShrunkFailure ShrinkFailure(const Scenario& scenario, const Failure& failure, bool keep_queues,
                            std::uint64_t watched_seeds);

}  // namespace ykchaos
