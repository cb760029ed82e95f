// Does a queue config itself cost any queue its guarantee?
//
// The question is asked of small pods of equal priority, with no fault, on a cluster that just holds all guarantees.
// Each guarantee's worst case is worked out from the config and then played on the simulator, so nothing is random.
//
// The words used in this folder:
// - A claim is what one leaf is promised of one resource type (queue_map.h).
// - Its worst case is the most that the other queues can hold against it (worst_case.h), as counted by a Ledger.
// - A contest is that worst case as a scenario (contest.h), and evidence is what playing it shows (evidence.h).
// - A shortfall is a guarantee that is harmed, with the settings to blame (shortfalls.h).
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
  // Remedies. Each is enough by itself, and has been tried on the simulator.
  std::vector<std::string> advice;
  Example example;
};

struct ConfigVerdict {
  // The file that the line numbers refer to. If it is empty, the line numbers must not be shown.
  std::string file;
  std::vector<ConfigProblem> problems;
  // Sentences on what is not at risk.
  std::vector<std::string> notes;
  // The scenarios that the notes mention.
  std::vector<Example> examples;
  std::vector<std::string> who_can_preempt_whom;
};

// The verdict compares every leaf with every other, so its cost grows with the square of their number.
inline constexpr std::size_t kMostJudgedQueues = 3'000;
// Throws InputError for a runnable config that has more queues than that, root aside.
void RequireSmallEnoughToJudge(const QueueConfig& config, const std::string& file);

// `fixes` are those of the scheduler that will run the config, which must be runnable.
ConfigVerdict JudgeConfig(const std::shared_ptr<const QueueConfig>& config, const ResourceTypes& types,
                          FixSet fixes = {});

// Only the problems of the verdict, for YuniKorn 1.9.0 with no fix.
std::vector<ConfigProblem> ProblemsOf(const std::shared_ptr<const QueueConfig>& config, const ResourceTypes& types);

}  // namespace ykchaos
