// Chooses what to play next. It mutates the scenarios that reached the rarest probes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "harness/search/generate/user_tree.h"
#include "harness/search/shrink/trial.h"

namespace ykchaos {

class GuidedGenerator {
 public:
  // Without a `tree` it makes up queue trees too.
  explicit GuidedGenerator(const UserTree* tree) : tree_(tree) {}

  // Depends on the seed and on what was observed, and on nothing else. The scenario has that seed.
  Scenario Next(std::uint64_t seed) const;
  void Observe(const Scenario& scenario, const Trial& trial);

 private:
  struct Lead {
    std::uint64_t runs = 0;
    // A recent scenario that reached the probe. Small ones are kept longer: they play faster and hide less.
    std::shared_ptr<const Scenario> scenario;
  };

  const Scenario* ChooseLead() const;
  Scenario Choose() const;

  const UserTree* tree_;
  std::array<Lead, kProbeTable.size()> leads_;
  std::shared_ptr<const Scenario> last_to_preempt_;
};

// A sample of what `explore` plays on YuniKorn 1.9.0, named guided-SEED-1 and so on. A longer sample starts with the
// shorter ones. Since the model guides the search, a change to the model changes the sample.
std::vector<Scenario> SampleGuidedScenarios(const Target& model, std::uint64_t seed, std::size_t count);

}  // namespace ykchaos
