// What a target hands to the oracles.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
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

// How the doubt of a run begins if the scheduler never became ready.
inline constexpr const char* kDidNotStart = "the scheduler did not start";

// One number that a real scheduler tells its users, or how often it has told them one thing.
struct PublishedName {
  auto operator<=>(const PublishedName&) const = default;

  bool is_event = false;
  // The field, metric or kind of event, without the names of one scenario.
  std::string topic;
  std::string what;
};
using Published = std::map<PublishedName, double>;

struct SchedulerLog {
  std::string text;
  // What the log may call each pod, in the order of their ids: its UID, and its name in the cluster.
  std::vector<std::vector<std::string>> pod_names;
};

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
  // What it had published by the end, if that was read (harness/real/published.h). No file keeps this either.
  Published published;
  // Only a real binary has one, if it was asked for. It is a file of its own.
  SchedulerLog log;
};

}  // namespace ykchaos
