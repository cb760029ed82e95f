// Runs every oracle on one run.
#pragma once

#include <vector>

#include "oracles/history.h"
#include "oracles/snapshot.h"
#include "oracles/violation.h"

namespace ykchaos {

struct Judgement {
  // By oracle and rule, then in the order found.
  Violations violations;
  // The rules that the data at hand cannot decide.
  std::vector<Rule> not_checked;
};

Judgement Judge(const History& history, const Snapshot& snapshot);

// The few events that led to a violation, in order.
std::vector<Event> EventsBehind(const History& history, const Violation& violation);

}  // namespace ykchaos
