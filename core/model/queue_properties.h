// The meaning of a queue's `properties`.
#pragma once

#include <cstdint>

#include "core/base/time.h"
#include "core/model/queue_config.h"

namespace ykchaos {

enum class PreemptionPolicy : std::uint8_t { kDefault, kFence, kDisabled };

struct QueueSettings {
  // Sets what `properties` names and leaves the rest alone. A bad value means the default, as in YuniKorn.
  void Apply(const Properties& properties);
  bool operator==(const QueueSettings&) const = default;

  bool fair_applications = false;
  bool sort_by_priority = true;
  bool priority_fence = false;
  std::int32_t priority_offset = 0;
  PreemptionPolicy preemption_policy = PreemptionPolicy::kDefault;
  Duration preemption_delay = 30s;
  // For the next two, 0 turns the feature off.
  Duration quota_preemption_delay = 0s;
  std::uint64_t backoff_threshold = 0;
  Duration backoff_delay = 30s;
};

// The properties of a configured queue: its own, over those that its parent passes down.
Properties InheritProperties(const Properties& parent, const Properties& own);

}  // namespace ykchaos
