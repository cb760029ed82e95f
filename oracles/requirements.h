// The values of a scenario's `require`: things that must really happen, or else a green run would prove nothing.
#pragma once

#include <cstdint>
#include <string>

#include "core/base/enum_names.h"
#include "oracles/history.h"
#include "oracles/snapshot.h"

namespace ykchaos {

enum class Requirement : std::uint8_t {
  kPreemption,
  kEviction,
  kNoEviction,
  kWaiting,
  kUnschedulable,
  kGangStarted,
  kGangResumed,
  kGangFailed,
};
inline constexpr auto kRequirements =
    NameEnum<Requirement>("requirement", "preemption", "eviction", "no-eviction", "waiting", "unschedulable",
                          "gang-started", "gang-resumed", "gang-failed");

// What is lacking, in words. Empty if the requirement is met.
std::string WhatIsLacking(Requirement requirement, const History& history, const Snapshot& snapshot);

// The marks whose victims the scheduler went on to delete.
std::vector<Event> Evictions(const History& history, const ClusterState& cluster);

}  // namespace ykchaos
