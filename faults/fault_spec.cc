#include "faults/fault_spec.h"

#include <fmt/core.h>

namespace ykchaos {

std::string FaultSpec::Describe() const {
  const std::string_view name = kFailPoints[point];
  if (point == FailPoint::kNodeFlap) return fmt::format("{} for {}", name, FormatDuration(delay));
  if (effect == Effect::kDelay) return fmt::format("{} delay of {}", name, FormatDuration(delay));
  return fmt::format("{} {}{}", name, kEffects[effect], delay > 0s ? " after " + FormatDuration(delay) : "");
}

}  // namespace ykchaos
