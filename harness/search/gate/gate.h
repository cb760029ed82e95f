// Plays many scenarios once on both schedulers, and spends the rest of its time on those in which the two differ.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/search/gate/evidence.h"

namespace ykchaos {

enum class Ruling : std::uint8_t { kWorse, kInconclusive, kBetter, kChanged, kUnsettled, kSame, kNotPlayed };
inline constexpr auto kRulings =
    NameEnum<Ruling>("ruling", "worse", "inconclusive", "better", "changed", "unsettled", "same", "not played");

inline bool IsADifference(Ruling ruling) {
  return ruling == Ruling::kWorse || ruling == Ruling::kBetter || ruling == Ruling::kChanged;
}

// What one side did in all the runs of one scenario.
struct SideRecord {
  std::set<std::string> outcomes;
  // How many runs broke each rule.
  std::map<std::string, std::size_t> breaches;
};

struct GateCase {
  // It is empty if its turn never came.
  Scenario scenario;
  PairEvidence evidence;
  SideRecord patched;
  SideRecord base;
  // The differences that are beyond chance, the most telling first.
  std::vector<Leaning> proved;
  // How many pairs could not be compared, and why the last could not.
  std::size_t doubts = 0;
  std::string doubt;
  bool is_base_in_doubt = false;
  Ruling ruling = Ruling::kNotPlayed;
};

struct GatePlan {
  Contenders contenders;
  std::size_t scenarios = 0;
  // Called once for each, in order, and for one that is not required only when its turn comes.
  std::function<Scenario(std::size_t)> scenario_at;
  // The first so many were asked for one by one. One that the deadline cuts short is inconclusive.
  std::size_t required = 0;
  std::size_t least_pairs = 1;
  // Without one, every scenario is played until it is settled.
  std::optional<GateDeadline> deadline;
  // Called after each pair, with the number of scenarios that have been played.
  std::function<void(std::size_t)> on_progress = [](std::size_t) {};
  // Called when the first difference in a scenario is proved.
  std::function<void(const GateCase&)> on_proof = [](const GateCase&) {};
};

struct GateResult {
  // One for each scenario of the plan.
  std::vector<GateCase> cases;
  // What the patched runs reached, if it is a coverage build.
  std::vector<bool> blocks;
};

// If it proves a difference, it leaves the last part of its time for shrinking. Forks, and stops on an interrupt.
GateResult RunGate(const GatePlan& plan);

}  // namespace ykchaos
