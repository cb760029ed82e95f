// How well the simulator predicts the real binary on one scenario.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "harness/recording/recording_file.h"
#include "harness/stage/target.h"

namespace ykchaos {

struct Agreement {
  std::string scenario;
  // Inconclusive ones are left out.
  std::size_t real_runs = 0;
  // The share of real runs whose outcome the simulator gives for at least 1% of seeds.
  double coverage = 0;
  // The share of seeds whose outcome some real run had.
  double precision = 0;
  // The share of real runs whose outcome another real run had too.
  double real_against_real = 0;
  // For each real outcome that is not covered: what it is, and where the nearest simulated history parts from it.
  std::vector<std::string> differences;
  // Rules that the binary breaks and that no seed does.
  std::vector<Rule> rules_only_real;
};

// The runs must be of one scenario, and there must be one.
Agreement MeasureAgreement(const Target& model, std::span<const StoredRun> real_runs, FixSet fixes, std::size_t seeds);

}  // namespace ykchaos
