// Every time and duration of a scenario, for the edits that treat them alike.
#pragma once

#include <vector>

#include "harness/scenario/scenario.h"

namespace ykchaos {

// A replay on a real cluster that has to wait longer than this is a nuisance.
inline constexpr Duration kLongWait = 1min;

struct TimeSlot {
  Duration* time;
  // Zero would make no sense here.
  bool is_positive = false;
};

// Always in the same order. `settle` is not among them.
std::vector<TimeSlot> TimesOf(Scenario& scenario);

}  // namespace ykchaos
