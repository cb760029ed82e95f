// A Go program that runs in virtual time. It and the harness take turns: it computes until it has nothing left to do,
// and only then does the clock move. So the machine's load can delay a run, and cannot change it.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/real/child_process.h"
#include "harness/virtual/takeover.h"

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

  // Lets it deal with the timers that are due, and with all that its sockets hold.
  State RunUntilIdle(Duration cpu_limit);
  // When it has something to do again, if it is sent nothing. It must be idle.
  UnixTime NextTimer() const { return poller_ ? poller_->deadline : clock_.Unix(); }

  // How it ended, in words. None while it runs.
  std::optional<std::string> Ending() { return child_.Ending(); }
  // Sends the signal, and lets it run for a while so that it can write its last words.
  void EndWith(int signal);
  void Kill() { child_.KillAndWait(); }

 private:
  // The one thread of a Go program that waits for the network and the next timer.
  struct Poller {
    std::uint64_t wait = 0;
    UnixTime deadline{};
  };

  // Returns false once the process has ended.
  bool TakeWait(int timeout_ms);
  void NoteWaitOfPoller(std::uint64_t wait, int epoll_file, int timeout_ms);
  bool IsMonitor(pid_t thread, std::uint64_t timespec_address);
  void Answer(std::uint64_t wait, bool really_call) const;
  bool WakePoller();
  void ReleaseMonitor();
  bool AllThreadsSleep() const;
  Duration CpuTime() const;
  std::chrono::nanoseconds ExactCpuTime() const;

  VirtualClock& clock_;
  ChildProcess child_;
  Takeover files_;
  std::string threads_folder_;
  clockid_t cpu_clock_ = 0;
  // A copy of its epoll file, which is readable when one of its sockets is.
  FileDescriptor epoll_;
  std::optional<Poller> poller_;
  pid_t monitor_thread_ = 0;
  std::optional<std::uint64_t> monitor_wait_;
  // With one processor, and the monitor held, no thread can run Go code while the poller waits.
  bool has_one_processor_;
  bool monitor_has_run_ = false;
};

}  // namespace ykchaos
