// A pair is one scenario and one seed, played on both schedulers.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "harness/search/gate/traits.h"
#include "harness/stage/target.h"

namespace ykchaos {

using GateDeadline = std::chrono::steady_clock::time_point;

struct Contender {
  Recording Play(const Scenario& scenario, std::uint64_t seed) const { return target->Play(scenario, seed, fixes); }

  const Target* target = nullptr;
  FixSet fixes;
};

struct Contenders {
  Contender patched;
  Contender base;
  // The last aspect that is compared.
  Aspect finest = Aspect::kTotals;
  std::size_t jobs = 1;
};

struct RunPair {
  std::uint64_t seed = 0;
  // Why the two runs cannot be compared. Empty if they can.
  std::string doubt;
  bool is_base_in_doubt = false;
  // How the pods ended on each side, in words.
  std::string patched_outcome;
  std::string base_outcome;
  // The rules that each side broke.
  std::vector<std::string> patched_rules;
  std::vector<std::string> base_rules;
  // What the patched run reached, if it is a coverage build.
  std::vector<bool> blocks;
  std::vector<TraitGap> gaps;
};

RunPair PairOf(const Scenario& scenario, std::uint64_t seed, const Recording& patched, const Recording& base,
               Aspect finest);

struct PairBatch {
  std::size_t pairs = 0;
  // Called in a worker.
  std::function<std::pair<Scenario, std::uint64_t>(std::size_t)> scenario_and_seed;
  // Called in this process, in order.
  std::function<void(std::size_t, const RunPair&)> consume;
  // No pair is begun after it.
  GateDeadline deadline = GateDeadline::max();
};

// Forks.
void PlayPairs(const Contenders& contenders, const PairBatch& batch);

}  // namespace ykchaos
