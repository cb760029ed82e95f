// A Go program that runs in virtual time. It and the harness take turns: it computes until it has nothing left to do,
// and only then does the clock move. So the machine's load can delay a run, and cannot change it.
#pragma once

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/real/child_process.h"
#include "harness/virtual/takeover.h"
#include "harness/virtual/thread_queue.h"
#include "harness/virtual/thread_states.h"

namespace ykchaos {

class GoProcess {
 public:
  enum class State : std::uint8_t {
    kIdle,
    kEnded,
    // It has used up its CPU time without once being idle.
    kSpinning,
    // No thread runs, and none waits for a timer, as after SIGSTOP.
    kFrozen,
  };

  // Throws std::runtime_error if it cannot be started in virtual time.
  GoProcess(const std::filesystem::path& program, const std::vector<std::string>& environment,
            const std::filesystem::path& log, VirtualClock& clock, Draw seed);
  GoProcess(const GoProcess&) = delete;
  // Waits for its end too, so that its CPU time counts as the run's.
  ~GoProcess() { child_.KillAndWait(); }

  // Lets it deal with the timers that are due, and with all that its sockets hold.
  State RunUntilIdle(Duration cpu_limit);
  // When it has something to do again, if it is sent nothing.
  UnixTime NextTimer() const { return poller_ ? poller_->deadline : clock_.Unix(); }

  // How it ended, in words. None while it runs.
  std::optional<std::string> Ending() { return child_.Ending(); }
  // Sends the signal, and lets it run for a while so that it can write its last words.
  void EndWith(int signal);

 private:
  // The one thread of a Go program that waits for the network and the next timer.
  struct Poller {
    HeldCall call;
    UnixTime deadline{};
  };
  enum class News : std::uint8_t { kCall, kNone, kEnded };

  News TakeCall(int timeout_ms);
  void HoldPoller(const HeldCall& call);
  void TakeNap(const HeldCall& call);
  bool WakePoller();
  void ReleaseMonitor();
  // Leaving aside the poller and the monitor, which we hold.
  bool NoThreadRuns();
  bool KernelSaysAllSleep();
  std::chrono::nanoseconds CpuTime() const;

  VirtualClock& clock_;
  ChildProcess child_;
  Takeover files_;
  ThreadQueue threads_;
  ThreadStates thread_states_;
  clockid_t cpu_clock_ = 0;
  // A copy of its epoll file, which is readable when one of its sockets is.
  FileDescriptor epoll_;
  std::optional<Poller> poller_;
  std::uint32_t monitor_thread_ = 0;
  std::optional<HeldCall> monitor_nap_;
};

}  // namespace ykchaos
