// Runs every oracle on one run.
#pragma once

#include <utility>
#include <vector>

#include "oracles/history.h"
#include "oracles/snapshot.h"
#include "oracles/violation.h"
#include "oracles/wait_reason.h"

namespace ykchaos {

struct Judgement {
  // By oracle and rule, then in the order found.
  Violations violations;
  // The rules that the data at hand cannot decide.
  std::vector<Rule> not_checked;
};

Judgement Judge(const History& history, const Snapshot& snapshot);

struct RestJudgement {
  // Unlike Judge, this keeps every violation of a rule.
  Violations violations;
  // Each pod that waits, and why.
  std::vector<std::pair<PodId, WaitReason>> waits;
};

// Judges only the rules that apply at rest. It is for audit, which makes up a history to fit a state dump. The snapshot
// must have the scheduler's books.
RestJudgement JudgeAtRest(const History& history, const Snapshot& snapshot);

// The few events that led to a violation, in order.
std::vector<Event> EventsBehind(const History& history, const Violation& violation);

}  // namespace ykchaos
