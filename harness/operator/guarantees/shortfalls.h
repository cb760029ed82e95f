// Every guarantee of a config, weighed without playing anything. Cheap enough to repeat for each change that is tried.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/enum_names.h"
#include "harness/operator/guarantees/worst_case.h"

namespace ykchaos {

enum class Harm : std::uint8_t {
  // Its pods wait while it has less than its guarantee.
  kDenied,
  // Its pods are evicted while it has no more than its guarantee.
  kLost,
  // No pod can get into it.
  kUnreachable,
};
inline constexpr auto kHarms = NameEnum<Harm>("harm", "denied", "lost", "unreachable");

struct Shortfall {
  Harm harm{};
  const PromisedQueue* queue = nullptr;
  std::vector<Setting> blamed;
  // For kDenied, the claim that is not met. For kLost, the claim of the queue that evicts this one's pods.
  std::optional<Claim> claim;
};

struct Assessment {
  std::vector<Shortfall> shortfalls;
  // The claims that are met even in their worst case.
  std::vector<Claim> sound;
  // Leaves that cannot claim their parent's guarantee, though other leaves can.
  std::vector<Shortfall> left_to_others;
};

// `fixes` are those of the scheduler that will run the config.
Assessment Assess(const QueueMap& map, FixSet fixes);

}  // namespace ykchaos
