// The edits that may make a scenario simpler. Each applies to a copy of the scenario that it was listed for.
// A cut need not be sound or helpful: the shrinker drops those that are not.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "harness/stage/target.h"

namespace ykchaos {

// Up to so many pods, a run on the model takes a few milliseconds.
inline constexpr int kFewPods = 100;

using Cut = std::function<void(Scenario&)>;
using Cuts = std::vector<Cut>;

// Long waits. They go first, since each later run is then quicker.
void AddWaitCuts(Cuts& cuts);
// Steps, faults, nodes and pods, the boldest first.
void AddRemovals(const Scenario& scenario, Cuts& cuts);
// What is special about each pod.
void AddPodCuts(const Scenario& scenario, Cuts& cuts);
// The scenario is played on `target`, with `fixes`, to see which hits of a fault fire.
void AddFaultCuts(const Scenario& scenario, const Target& target, FixSet fixes, Cuts& cuts);
void AddQueueCuts(const Scenario& scenario, Cuts& cuts);
// With `keep_queues` these leave the amounts of the queue configs alone.
void AddAmountCuts(const Scenario& scenario, bool keep_queues, Cuts& cuts);
void AddTimeCuts(const Scenario& scenario, Cuts& cuts);

// 1, half and one less, as far as they are below `count`.
inline std::vector<std::int64_t> SmallerCounts(std::int64_t count) {
  std::vector<std::int64_t> smaller;
  for (const std::int64_t less : {std::int64_t{1}, count / 2, count - 1}) {
    if (less >= 1 && less < count && (smaller.empty() || less > smaller.back())) smaller.push_back(less);
  }
  return smaller;
}

inline Submit& SubmitAt(Scenario& scenario, std::size_t step) { return std::get<Submit>(scenario.steps[step].action); }

}  // namespace ykchaos
