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
  run.loop.AdvanceTo(clock.Now());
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

bool SharedRun::WaitOutOutage(std::uint64_t life) {
  while (true) {
    if (const Lock lock = Enter(); !link.cut_off || link.life != life) return link.life == life;
    clock.Sleep(10ms);
  }
}

void SharedRun::RunUntil(Lock& lock, const std::function<bool()>& done) {
  while (!done()) {
    if (failure_) throw std::runtime_error(*failure_);
    const Time now = clock.Now();
    run.loop.AdvanceTo(now);
    if (clock.HasZero() && run.loop.NextTime() <= now) {
      NoteDelay("a step or a kubelet", now - run.loop.NextTime());
      run.loop.RunNext();
    } else {
      changed_.wait_for(lock, clock.HasZero() ? std::min<Duration>(run.loop.NextTime() - now, 50ms) : 50ms);
      NoteDelay("ykchaos itself", clock.Now() - now);
    }
  }
}

void SharedRun::NoteDelay(const std::string& what, Duration delay) {
  if (!clock.HasZero() || delay <= kLongestHarmlessDelay || !doubt_.empty()) return;
  doubt_ = fmt::format("the machine is overloaded: at {} {} was held up for {:.1f}s; try fewer --jobs",
                       FormatTime(clock.Now()), what, Seconds(delay));
}

}  // namespace ykchaos
