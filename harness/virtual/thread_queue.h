// Lets the threads of a Go program run one at a time, in the order in which they were woken.
//
// Even with GOMAXPROCS=1 Go has several threads, and each has random numbers of its own for the order of maps. Which
// one takes over when another sleeps is a race. With that race settled here, a seed gives the same run again.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <vector>

#include "harness/virtual/held_calls.h"

namespace ykchaos {

class ThreadQueue {
 public:
  ThreadQueue(const HeldCalls& calls, pid_t main_thread, bool is_on)
      : calls_(calls), threads_{static_cast<std::uint32_t>(main_thread)}, is_on_(is_on) {}

  // A futex, a clone, or the sigaltstack with which a new Go thread begins.
  void Take(const HeldCall& call);
  // The running thread naps, and goes to the back of the queue.
  void Yield(const HeldCall& nap);
  // The running thread waits for something other than a thread, so the next may run.
  void RunNext();

  bool is_on() const { return is_on_; }
  // No thread runs or is ready to.
  bool IsEmpty() const { return !is_any_running_ && ready_.empty(); }
  // A thread that was waiting for something else runs again.
  void NoteRunning() { is_any_running_ = true; }
  // Leaves the threads to the kernel from now on.
  void TurnOff();

 private:
  void Perform(const HeldCall& call);
  void Wake(const HeldCall& call);
  void Resume(const HeldCall& call);

  const HeldCalls& calls_;
  std::set<std::uint32_t> threads_;
  bool is_on_;
  bool is_any_running_ = true;
  std::vector<HeldCall> sleepers_;
  // A new thread has its place from the moment of its clone, and is empty until its first call comes.
  std::deque<std::optional<HeldCall>> ready_;
};

}  // namespace ykchaos
