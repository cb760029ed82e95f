// What a target hands to the oracles.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/enum_names.h"
#include "core/model/scheduler_version.h"
#include "core/scheduler/switches/probes.h"
#include "oracles/history.h"
#include "oracles/snapshot.h"

namespace ykchaos {

enum class Ending : std::uint8_t { kAtRest, kStorm, kBreakdown, kOutOfTime };
inline constexpr auto kEndings = NameEnum<Ending>("ending", "at rest", "storm", "breakdown", "out of time");

struct Recording {
  History history;
  Snapshot snapshot;
  Ending ending = Ending::kAtRest;
  // The steps that never ran and the faults that never fired, in words.
  std::vector<std::string> omissions;
  // Why nothing in this run can be trusted, such as an overloaded machine. Empty if it can.
  std::string doubt;
  // Only the simulator has any, and no oracle sees them.
  ProbeSet probes;
  // Only a real binary has one.
  std::optional<SchedulerVersion> scheduler_version;
  // Which blocks of its Go code it reached, if that was measured (harness/coverage). No file keeps them.
  std::vector<bool> blocks;
};

}  // namespace ykchaos
