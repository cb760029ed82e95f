// The exit statuses of every command.
#pragma once

#include <cstdint>

#include "core/base/signals.h"

namespace ykchaos {

enum class ExitStatus : std::uint8_t {
  kAsExpected = 0,
  kFailed = 1,
  kBadInput = 2,
  // `git bisect run` skips a commit on this one.
  kCouldNotJudge = 125,
  kInterrupted = 130,
};

inline ExitStatus StatusOf(bool failed, bool could_not_judge) {
  if (Interrupted()) return ExitStatus::kInterrupted;
  if (failed) return ExitStatus::kFailed;
  return could_not_judge ? ExitStatus::kCouldNotJudge : ExitStatus::kAsExpected;
}

}  // namespace ykchaos
