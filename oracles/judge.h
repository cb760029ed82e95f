// Runs every oracle on one run.
#pragma once

#include <string>
#include <utility>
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

struct RestJudgement {
  // All of them, however many.
  Violations violations;
  // Each pod that waits, and why.
  std::vector<std::pair<PodId, std::string>> waits;
};

// Only the rules that are judged at rest, for a history that was made up to fit a snapshot. That must have the books.
RestJudgement JudgeAtRest(const History& history, const Snapshot& snapshot);

// The few events that led to a violation, in order.
std::vector<Event> EventsBehind(const History& history, const Violation& violation);

}  // namespace ykchaos
