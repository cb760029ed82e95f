// Whatever can play a scenario. Running, comparing, searching and shrinking take a Target, and name none.
#pragma once

#include <cstddef>
#include <cstdint>

#include "harness/scenario/scenario.h"
#include "harness/stage/recording.h"
#include "reports/target_kind.h"

namespace ykchaos {

class Target {
 public:
  virtual ~Target() = default;

  // The model turns on `fixes`. A binary has those that it has, and only notes them in what it keeps.
  virtual Recording Play(const Scenario& scenario, std::uint64_t seed, FixSet fixes) const = 0;

  virtual TargetKind kind() const = 0;
  // Only the model replays exactly, reports probes, and can be played with one fix more or less to find a cure.
  virtual bool IsModel() const { return kind() == TargetKind::kSim; }
  // Kubernetes refuses some names and numbers that the model takes.
  virtual bool CanPlay(const Scenario& /*scenario*/) const { return true; }
};

}  // namespace ykchaos
