// Plays a failing scenario again with one condition taken away at a time, to learn what a committer needs to know.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "harness/coverage/coverage.h"
#include "harness/stage/target.h"
#include "reports/investigation.h"

namespace ykchaos {

// The scheduler that an investigation plays on.
struct Subject {
  const Target& target;
  FixSet fixes;
  // For a `-cover` build.
  const CoverageMap* coverage = nullptr;
};

struct Inquiry {
  Investigation investigation;
  // The failing run that the investigation tells of, and its seed. None if the rule was never broken.
  std::optional<Recording> recording;
  std::uint64_t seed = 0;
  Rule rule{};
};

// With no rule it takes the one that a report on the first failing run would lead with. No condition is tried after the
// deadline or an interrupt.
Inquiry Investigate(const Subject& subject, const Scenario& scenario, std::optional<Rule> rule,
                    std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max());

}  // namespace ykchaos
