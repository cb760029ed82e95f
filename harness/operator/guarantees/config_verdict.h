// Does a queue config itself cost any queue its guarantee?
//
// The question is asked of small pods of equal priority, with no fault, on a cluster that just holds all guarantees.
// Each guarantee's worst case is worked out from the config and then played on the simulator, so nothing is random.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/operator/guarantees/shortfalls.h"

namespace ykchaos {

// A scenario that any target can play.
struct Example {
  std::string name;
  // Empty if there is none.
  std::string scenario;
};

// The harm that some settings do, to one queue or to several.
struct ConfigProblem {
  struct Cause {
    int line = 0;
    std::string setting;
  };

  Harm harm{};
  std::vector<std::string> queues;
  // In the order of their lines.
  std::vector<Cause> causes;
  // A sentence with no full stop.
  std::string effect;
  // Each is a whole way out, and has been tried.
  std::vector<std::string> advice;
  Example example;
};

struct ConfigVerdict {
  // What the lines are of. Empty if that is not known, and they then mean nothing.
  std::string file;
  std::vector<ConfigProblem> problems;
  // Sentences on what is not at risk.
  std::vector<std::string> notes;
  // Those that the notes speak of.
  std::vector<Example> examples;
  std::vector<std::string> who_can_preempt_whom;
};

// `fixes` are those of the scheduler that will run the config, which must be runnable.
ConfigVerdict JudgeConfig(const std::shared_ptr<const QueueConfig>& config, const ResourceTypes& types,
                          FixSet fixes = {});

// Only that part of the verdict, for 1.9.0.
std::vector<ConfigProblem> ProblemsOf(const std::shared_ptr<const QueueConfig>& config, const ResourceTypes& types);

}  // namespace ykchaos
