#include "harness/virtual/thread_queue.h"

#include <linux/futex.h>
#include <sys/syscall.h>

#include <algorithm>
#include <utility>

namespace ykchaos {

void ThreadQueue::Take(const HeldCall& call) {
  if (is_on_ && threads_.contains(call.pid)) {
    Perform(call);
    return;
  }
  const auto place = std::ranges::find_if(ready_, [](const std::optional<HeldCall>& any) { return !any; });
  // It may be another process, which a wrapper script has left running.
  if (place == ready_.end()) {
    calls_.LetThrough(call);
    return;
  }
  threads_.insert(call.pid);
  *place = call;
  if (!is_any_running_) RunNext();
}

void ThreadQueue::Perform(const HeldCall& call) {
  if (call.data.nr == SYS_clone) ready_.emplace_back();
  if (call.data.nr != SYS_futex) {
    calls_.LetThrough(call);
  } else if (static_cast<int>(call.data.args[1]) == FUTEX_WAKE_PRIVATE) {
    Wake(call);
  } else if (HeldCalls::Pointee<std::uint32_t>(call, 0) != static_cast<std::uint32_t>(call.data.args[2])) {
    // The word has changed already. Every user of a futex looks at it again after a wait.
    calls_.Return(call, 0);
  } else {
    sleepers_.push_back(call);
    RunNext();
  }
}

void ThreadQueue::Wake(const HeldCall& call) {
  std::int64_t woken = 0;
  std::erase_if(sleepers_, [&](const HeldCall& sleeper) {
    if (sleeper.data.args[0] != call.data.args[0] || woken == static_cast<int>(call.data.args[2])) return false;
    ++woken;
    ready_.emplace_back(sleeper);
    return true;
  });
  calls_.Return(call, woken);
}

void ThreadQueue::Yield(const HeldCall& nap) {
  if (!is_on_) {
    calls_.Return(nap, 0);
    return;
  }
  ready_.emplace_back(nap);
  RunNext();
}

void ThreadQueue::RunNext() {
  const std::optional<HeldCall> next = ready_.empty() ? std::nullopt : ready_.front();
  is_any_running_ = next.has_value();
  if (!next) return;
  ready_.pop_front();
  Resume(*next);
}

void ThreadQueue::Resume(const HeldCall& call) {
  const bool is_wait = call.data.nr == SYS_futex && static_cast<int>(call.data.args[1]) == FUTEX_WAIT_PRIVATE;
  if (is_wait || call.data.nr == SYS_nanosleep) {
    calls_.Return(call, 0);
  } else {
    Take(call);
  }
}

void ThreadQueue::TurnOff() {
  is_on_ = false;
  for (const HeldCall& sleeper : std::exchange(sleepers_, {})) Resume(sleeper);
  for (const std::optional<HeldCall>& call : std::exchange(ready_, {})) {
    if (call) Resume(*call);
  }
}

}  // namespace ykchaos
