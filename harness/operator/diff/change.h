// One thing that is different under a new queue config.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/base/enum_names.h"
#include "harness/yunikorn/config/config_source.h"

namespace ykchaos {

// Both configs are runnable, and name their resources by `types`.
struct ConfigPair {
  const PartitionConfig& old_partition() const { return *before.config->DefaultPartition(); }
  const PartitionConfig& new_partition() const { return *after.config->DefaultPartition(); }

  ResourceTypes types;
  FoundConfig before;
  FoundConfig after;
};

struct Change {
  enum class Topic : std::uint8_t { kReload, kGuarantee, kOwnPods, kPlacement, kPreemption, kAmount };
  enum class Effect : std::uint8_t { kWorse, kChanged, kBetter };

  Topic topic{};
  Effect effect{};
  // For programs: a word such as `evicted`, or the id of a known defect.
  std::string kind;
  // A sentence with no full stop.
  std::string text;
  std::vector<std::string> queues;
  // Further lines, such as a cause or advice.
  std::vector<std::string> details;
  // As NAMESPACE/NAME. `text` names only the first few.
  std::vector<std::string> pods;
};
inline constexpr auto kChangeTopics =
    NameEnum<Change::Topic>("topic", "reload", "guarantee", "pods", "placement", "preemption", "amount");
inline constexpr auto kChangeEffects = NameEnum<Change::Effect>("effect", "worse", "changed", "better");

using Changes = std::vector<Change>;

}  // namespace ykchaos
