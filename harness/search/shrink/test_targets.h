// Targets for the search's tests, which stand in for a binary or for a faulty model.
#pragma once

#include <functional>
#include <utility>

#include "harness/stage/target.h"

namespace ykchaos {

class FakeTarget : public Target {
 public:
  using Player = std::function<Recording(const Scenario&, std::uint64_t seed, FixSet fixes)>;

  FakeTarget(TargetKind kind, Player play) : kind_(kind), play_(std::move(play)) {}

  Recording Play(const Scenario& scenario, std::uint64_t seed, FixSet fixes) const override {
    return play_(scenario, seed, fixes);
  }
  TargetKind kind() const override { return kind_; }

 private:
  TargetKind kind_;
  Player play_;
};

}  // namespace ykchaos
