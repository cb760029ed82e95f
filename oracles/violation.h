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
  // The pod that the violation is mainly about comes first.
  std::vector<PodId> pods;
  std::vector<NodeId> nodes;
  std::vector<std::string> queues;
  // A check at rest need not set this. Judge then sets it to the time of the last event on the first pod or node.
  Time began = kNever;
  // Further facts, a line each.
  std::vector<std::string> details;
  // No scheduler could have avoided it, because the news of its cause had not yet reached the scheduler.
  bool environment = false;
};

using Violations = std::vector<Violation>;

}  // namespace ykchaos
