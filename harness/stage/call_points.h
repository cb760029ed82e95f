// How the scheduler's calls meet faults, on either target.
#pragma once

#include <optional>

#include "faults/fail_point.h"
#include "oracles/event.h"

namespace ykchaos {

// The answer to every call during an outage.
inline constexpr int kOutageStatus = 503;

inline std::optional<FailPoint> FailPointOf(Call call) {
  switch (call) {
    case Call::kBind:
      return FailPoint::kBind;
    case Call::kDelete:
      return FailPoint::kDelete;
    case Call::kCreate:
      return FailPoint::kCreate;
    case Call::kUpdateStatus:
      break;
  }
  return std::nullopt;
}

}  // namespace ykchaos
