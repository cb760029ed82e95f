// The exit statuses of every command.
#pragma once

#include <cstdint>

namespace ykchaos {

enum class ExitStatus : std::uint8_t {
  kAsExpected = 0,
  kFailed = 1,
  kBadInput = 2,
  // `git bisect run` skips a commit on this one.
  kCouldNotJudge = 125,
  kInterrupted = 130,
};

}  // namespace ykchaos
