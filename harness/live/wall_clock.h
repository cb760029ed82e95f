// The machine's own time.
#pragma once

#include <chrono>
#include <thread>

#include "harness/stage/clock.h"

namespace ykchaos {

class WallClock : public Clock {
 public:
  // The calendar is read once, since it can be set back.
  UnixTime Unix() const override { return calendar_at_start_ + (std::chrono::steady_clock::now() - start_); }
  void Sleep(Duration duration) override { std::this_thread::sleep_for(duration); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  UnixTime calendar_at_start_ = std::chrono::system_clock::now().time_since_epoch();
};

}  // namespace ykchaos
