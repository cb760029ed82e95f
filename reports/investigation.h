// What further runs have shown of one failure, in words. harness/search/investigate makes it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "reports/run_result.h"

namespace ykchaos {

struct Investigation {
  // Of so many seeds, the scenario failed on so many. Nothing was investigated if `shown` is 0.
  std::uint64_t shown = 0;
  std::uint64_t played = 0;
  bool is_of_model = false;

  // The conditions without which the rule holds, and those that make no difference.
  std::vector<std::string> needed;
  std::vector<std::string> not_needed;
  // How many conditions were left untried, for lack of time.
  std::uint64_t untried = 0;
  // The last needed fault or step. It is a submit only if nothing else is needed.
  std::string trigger;
  std::vector<TimelineEntry> timeline;

  std::vector<std::string> log;
  // The condition that the nearest passing run lacks.
  std::string nearest;
  // One line for each Go function in which the two runs part.
  std::vector<std::string> functions;
  // Why there are none, if there are none.
  std::string why_no_functions;
};

}  // namespace ykchaos
