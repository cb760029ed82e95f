// The fail point of each kind of call that the scheduler makes.
#pragma once

#include <optional>

#include "faults/fail_point.h"
#include "oracles/event.h"

namespace ykchaos {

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
