// What a fault or an outage does to one of the scheduler's calls or watch events. Every target asks here.
#pragma once

#include <optional>

#include "faults/fault_spec.h"

namespace ykchaos {

// The answer to every call during an outage.
inline constexpr int kOutageStatus = 503;

struct CallFate {
  // `fault` is the one that fired, or null.
  static CallFate Under(const FaultSpec* fault);
  static CallFate DuringOutage() { return {.reaches_server = false, .status = kOutageStatus}; }

  // How long the call is held before anything else happens to it.
  Duration held = 0s;
  bool reaches_server = true;
  // The HTTP status that the scheduler gets in place of the API server's answer.
  std::optional<int> status;
  std::optional<Duration> retry_after;
};

struct WatchFate {
  static WatchFate Under(const FaultSpec* fault);

  // How long the event is held, and all that come behind it.
  Duration held = 0s;
  // The watch ends in place of the event, and the scheduler must list afresh.
  bool drops_watch = false;
};

}  // namespace ykchaos
