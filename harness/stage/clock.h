// The time of a run in which a real scheduler takes part. Nothing else in such a run reads the machine's clock.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include "core/base/time.h"

namespace ykchaos {

// Time since 1970, as the scheduler sees it and writes it in its events.
using UnixTime = std::chrono::nanoseconds;

class Clock {
 public:
  virtual ~Clock() = default;

  // Never goes back.
  virtual UnixTime Unix() const = 0;
  virtual void Sleep(Duration duration) = 0;

  // Sets the run's time 0, which is `ago` in the past. Until then the run's time stays 0.
  void SetZero(Duration ago) { zero_ = Unix() - ago; }
  bool HasZero() const { return zero_.has_value(); }

  Time Now() const { return RunTimeAt(Unix()); }
  Time RunTimeAt(UnixTime time) const {
    return zero_ ? std::max<Time>(std::chrono::floor<Time>(time - *zero_), 0s) : 0s;
  }
  UnixTime UnixTimeAt(Time time) const { return zero_ && time < kNever ? *zero_ + time : UnixTime::max(); }
  Duration Since(UnixTime time) const { return std::chrono::floor<Duration>(Unix() - time); }

 private:
  std::optional<UnixTime> zero_;
};

}  // namespace ykchaos
