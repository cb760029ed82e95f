// The simulator as a Target.
#pragma once

#include "harness/sim/simulate.h"
#include "harness/stage/target.h"

namespace ykchaos {

class Simulator : public Target {
 public:
  Recording Play(const Scenario& scenario, std::uint64_t seed, FixSet fixes) const override {
    return Simulate(scenario, {seed, fixes});
  }
  TargetKind kind() const override { return TargetKind::kSim; }
};

inline const Simulator kSimulator;

}  // namespace ykchaos
