// A clock that moves only when it is told to. The scheduler reads it from two pages of memory that it shares with us.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "harness/stage/clock.h"
#include "harness/virtual/file_descriptor.h"

namespace ykchaos {

class VirtualClock : public Clock {
 public:
  // The first page holds machine code that stands in for clock_gettime, and the second the time.
  static constexpr std::size_t kPageSize = 4096;
  static constexpr std::size_t kSize = 2 * kPageSize;

  explicit VirtualClock(UnixTime start);
  VirtualClock(const VirtualClock&) = delete;
  ~VirtualClock() override;

  UnixTime Unix() const override { return UnixTime(nanoseconds_->load()); }
  void Sleep(Duration duration) override { *nanoseconds_ += UnixTime(duration).count(); }
  // The scheduler must be idle. A time in the past changes nothing.
  void AdvanceTo(UnixTime time) { nanoseconds_->store(std::max(time, Unix()).count()); }
  // Only when no scheduler is left that has seen the later time.
  void TurnBackTo(UnixTime time) { nanoseconds_->store(time.count()); }

  // For the scheduler to map.
  int file() const { return file_.get(); }

 private:
  FileDescriptor file_;
  char* pages_;
  std::atomic<std::int64_t>* nanoseconds_;
};

}  // namespace ykchaos
