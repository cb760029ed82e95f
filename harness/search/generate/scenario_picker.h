// Picks the scenarios that are worth a run on a binary. The model plays many for each, at a thousandth of the cost.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "harness/search/generate/guided_generator.h"

namespace ykchaos {

// A known defect would hide whatever lies behind it. A scenario is quiet if the model breaks no rule on several seeds.
bool IsQuiet(const Target& model, const Scenario& scenario, FixSet fixes);

class ScenarioPicker {
 public:
  // `fixes` are those that the binary is said to have. Without a `tree` it makes up queue trees too.
  ScenarioPicker(const Target& model, FixSet fixes, const UserTree* tree, std::uint64_t seed);

  // A short and quiet scenario that does what earlier ones did least. It has that seed, and is named picked-SEED.
  // Most preempt. Only with a `tree` on which nothing is quiet may it be one that is not.
  Scenario Pick(std::uint64_t seed) const;
  // Tells it of a scenario that was played.
  void Note(const Scenario& scenario);
  // Picks and notes.
  Scenario Next(std::uint64_t seed);

  // A short scenario that is a few changes away from `parent`, if one is found soon.
  std::optional<Scenario> Vary(const Scenario& parent, std::uint64_t seed, bool must_be_quiet) const;

 private:
  bool IsShort(const Recording& recording) const;
  double Novelty(const Trial& trial) const;

  const Target& model_;
  FixSet fixes_;
  const UserTree* tree_;
  GuidedGenerator generator_;
  // How many noted scenarios reached each probe.
  std::array<std::uint64_t, kProbeTable.size()> noted_{};
};

}  // namespace ykchaos
