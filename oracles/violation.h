// One breach of one rule.
#pragma once

#include <string>
#include <vector>

#include "core/base/id.h"
#include "core/base/time.h"
#include "oracles/rules.h"

namespace ykchaos {

struct Violation {
  Rule rule;
  // One sentence, with the numbers from each side.
  std::string message;
  // The most telling one first.
  std::vector<PodId> pods;
  std::vector<NodeId> nodes;
  std::vector<std::string> queues;
  // A rule that is judged at rest leaves this alone, and gets the time of the last event on its objects.
  Time began = kNever;
  // Further facts, a line each.
  std::vector<std::string> details;
  // No scheduler could have avoided it: its cause had not been delivered.
  bool environment = false;
};

using Violations = std::vector<Violation>;

}  // namespace ykchaos
