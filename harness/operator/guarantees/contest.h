// A worst case as a scenario, with pods of equal priority and no fault, which any target can play.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "harness/operator/guarantees/worst_case.h"
#include "harness/scenario/scenario.h"

namespace ykchaos {

struct Contest {
  Scenario scenario;
  ResourceType type = kVcore;
  // By the name of each submit.
  std::map<std::string, const PromisedQueue*> leaf_of;
};

// None if it would take more pods or nodes than can be played.
std::optional<Contest> StageContest(const QueueMap& map, const WorstCase& worst);

struct ContestResult {
  // Pods of the claim that do not run in the end.
  int left_waiting = 0;
  // Every other pod got its place, so the cluster was as the worst case has it.
  bool was_set_up = true;
  // What the pods of each leaf had of the contested type before any eviction, and in the end.
  std::map<const PromisedQueue*, std::pair<std::int64_t, std::int64_t>> held;
};

// On the simulator, always with the same seed.
ContestResult PlayContest(const Contest& contest, FixSet fixes);

}  // namespace ykchaos
