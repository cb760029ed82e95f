// The scenarios that have made a binary do something that no simpler one did. The search builds on the rarest.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "core/base/draws.h"
#include "harness/search/campaign/binary_runs.h"

namespace ykchaos {

class Corpus {
 public:
  // Keeps the scenario for each feature of the run that it is the simplest to show. The features are the blocks of Go
  // code that the run reached, if that is known, and the shapes of its history.
  void Observe(const BinaryRun& run);

  // Null while it is empty. A scenario is chosen less often the commoner its feature is, and the more it was chosen.
  std::shared_ptr<const Scenario> Choose(Draw draw);

  // Each once.
  std::vector<Scenario> Scenarios() const;

 private:
  struct Entry {
    std::shared_ptr<const Scenario> scenario;
    std::int64_t cost = 0;
    std::uint64_t chosen = 0;
  };
  struct Feature {
    std::uint64_t runs = 0;
    std::shared_ptr<Entry> simplest;
  };
  using Features = std::map<std::uint64_t, Feature>;

  Features blocks_;
  Features shapes_;
};

}  // namespace ykchaos
