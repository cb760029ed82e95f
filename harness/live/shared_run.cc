#include "harness/live/shared_run.h"

#include <algorithm>
#include <stdexcept>
#include <thread>

#include <fmt/core.h>

namespace ykchaos {
namespace {

// The margin that the wait for rest has over YuniKorn's own timers.
constexpr Duration kLongestHarmlessDelay = 2s;

}  // namespace

SharedRun::Lock SharedRun::Enter() {
  Lock lock(mutex_);
  run.loop.AdvanceTo(WallTime());
  return lock;
}

void SharedRun::Spawn(std::function<void()> body) {
  std::thread([this, work = std::move(body)] {
    try {
      work();
    } catch (const std::exception& error) {
      const Lock lock = Enter();
      failure_ = error.what();
      WakeLoop();
    }
  }).detach();
}

void SharedRun::StartClock() {
  // The shim has just had its first tick. Steps on whole seconds would race every later one, so time 0 is set back.
  constexpr Duration kLead = 200ms;
  started_ = std::chrono::steady_clock::now() - kLead;
  started_on_calendar_ = std::chrono::system_clock::now() - kLead;
}

Time SharedRun::WallTime() const {
  return started_ ? std::chrono::duration_cast<Time>(std::chrono::steady_clock::now() - *started_) : 0s;
}

Time SharedRun::TimeOfUnixNanoseconds(std::int64_t nanoseconds) const {
  if (!started_) return 0s;
  const auto since_start = std::chrono::nanoseconds(nanoseconds) - started_on_calendar_.time_since_epoch();
  return std::max<Time>(std::chrono::duration_cast<Time>(since_start), 0s);
}

void SharedRun::RunUntil(Lock& lock, const std::function<bool()>& done) {
  while (!done()) {
    if (failure_) throw std::runtime_error(*failure_);
    const Time now = WallTime();
    run.loop.AdvanceTo(now);
    if (started_ && run.loop.NextTime() <= now) {
      NoteDelay("a step or a kubelet", now - run.loop.NextTime());
      run.loop.RunNext();
    } else {
      changed_.wait_for(lock, started_ ? std::min<Duration>(run.loop.NextTime() - now, 50ms) : 50ms);
      NoteDelay("ykchaos itself", WallTime() - now);
    }
  }
}

void SharedRun::NoteDelay(const std::string& what, Duration delay) {
  if (!started_ || delay <= kLongestHarmlessDelay || !doubt_.empty()) return;
  doubt_ = fmt::format("the machine is overloaded: at {} {} was held up for {:.1f}s; try fewer --jobs",
                       FormatTime(WallTime()), what, Seconds(delay));
}

Duration TimeTaken(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start);
}

}  // namespace ykchaos
