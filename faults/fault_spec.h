// One fault of a scenario.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/time.h"
#include "faults/fail_point.h"

namespace ykchaos {

// Waits for the scheduler's `count`th call of one kind on matching pods, and then for `delay`.
struct Cue {
  FailPoint call = FailPoint::kDelete;
  std::string pods = "*";
  std::uint32_t count = 1;
  Duration delay = 0s;
};

inline constexpr int kDefaultFaultStatus = 500;

struct FaultSpec {
  // For people: "pod.delete error 500".
  std::string Describe() const;

  FailPoint point = FailPoint::kBind;
  // A glob on the names of pods or nodes.
  std::string objects = "*";
  Effect effect = Effect::kError;
  // How long the call or event is held before the effect. For a node flap, how long the node is away.
  Duration delay = 0s;
  int status = kDefaultFaultStatus;
  // Whole seconds. The Kubernetes client repeats a call whose answer has this header.
  std::optional<Duration> retry_after;

  std::optional<std::uint32_t> times;
  double probability = 1;
  Time from = 0s;
  std::optional<Time> until;
  std::optional<Cue> after;
};

}  // namespace ykchaos
