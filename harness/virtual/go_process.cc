#include "harness/virtual/go_process.h"

#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <utility>

namespace ykchaos {
namespace {

// How long to wait for it, in real time, before looking at why it is not idle.
constexpr int kLookAfterMs = 20;
constexpr int kLooksUntilFrozen = 100;
// Go's monitor interrupts goroutines at moments that depend on the machine. It is held still, so that a seed gives the
// same run again, until one turn has taken this much CPU time.
constexpr Duration kLongestUnmonitoredTurn = 500ms;

bool HasOneProcessor(const std::vector<std::string>& environment) {
  const auto setting =
      std::ranges::find_if(environment, [](const std::string& any) { return any.starts_with("GOMAXPROCS="); });
  return setting != environment.end() && *setting == "GOMAXPROCS=1";
}

// Each of Go's threads has random numbers of its own, so it matters which one takes over when another goes to sleep.
// On one core, and with no thread pushing another aside as it wakes, that is nearly always the same one.
void MakeThreadsTakeTurns() {
  cpu_set_t one_core;
  CPU_ZERO(&one_core);
  CPU_SET(sched_getcpu(), &one_core);
  sched_setaffinity(0, sizeof one_core, &one_core);
  const sched_param no_priority = {};
  sched_setscheduler(0, SCHED_BATCH, &no_priority);
}

bool IsReadable(const FileDescriptor& file) {
  pollfd wanted = {file.get(), POLLIN, 0};
  return poll(&wanted, 1, 0) > 0;
}

// From Linux 6.6 the two sides can hand the core straight to each other. Older kernels refuse, and are only slower.
void AskForDirectHandover(const FileDescriptor& waits) {
  constexpr unsigned long kSetFlags = SECCOMP_IOW(4, std::uint64_t);
  constexpr unsigned long kSyncWakeUp = 1;
  ioctl(waits.get(), kSetFlags, kSyncWakeUp);
}

}  // namespace

GoProcess::GoProcess(const std::filesystem::path& program, const std::vector<std::string>& environment,
                     const std::filesystem::path& log, VirtualClock& clock, Draw seed)
    : clock_(clock),
      child_({program}, environment, log,
             [&] {
               if (HasOneProcessor(environment)) MakeThreadsTakeTurns();
               return PrepareForTakeover(clock);
             }),
      files_(CompleteTakeover(child_.pid(), seed)),
      threads_folder_(ProcFolderOf(files_.process) + "/task"),
      has_one_processor_(HasOneProcessor(environment)) {
  clock_getcpuclockid(child_.pid(), &cpu_clock_);
  AskForDirectHandover(files_.waits);
}

GoProcess::State GoProcess::RunUntilIdle(Duration cpu_limit) {
  std::optional<Duration> cpu_at_first_look;
  int looks_asleep = 0;
  while (true) {
    if (poller_ && (!has_one_processor_ || monitor_has_run_) && (!AllThreadsSleep() || IsReadable(files_.waits))) {
      sched_yield();
      if (!TakeWait(0)) return State::kEnded;
      if (CpuTime() - cpu_at_first_look.value_or(CpuTime()) > cpu_limit) return State::kSpinning;
      if (!cpu_at_first_look) cpu_at_first_look = CpuTime();
      continue;
    }
    if (poller_) monitor_has_run_ = false;
    if (poller_ && !WakePoller()) return IsReadable(files_.process) ? State::kEnded : State::kIdle;
    if (!TakeWait(kLookAfterMs)) return State::kEnded;
    if (poller_) continue;

    if (!cpu_at_first_look) cpu_at_first_look = CpuTime();
    const Duration used = CpuTime() - *cpu_at_first_look;
    if (used > cpu_limit) return State::kSpinning;
    const bool is_asleep = AllThreadsSleep() && !IsReadable(files_.waits);
    looks_asleep = is_asleep ? looks_asleep + 1 : 0;
    if (looks_asleep > kLooksUntilFrozen) return State::kFrozen;
    // The monitor also takes the processor from a goroutine that is blocked in a system call.
    if (looks_asleep > 1 || used > kLongestUnmonitoredTurn) ReleaseMonitor();
  }
}

// Takes one wait after another, until the poller's has come or none comes in time.
bool GoProcess::TakeWait(int timeout_ms) {
  constexpr int kMostAtOnce = 1000;
  for (int taken = 0; taken < kMostAtOnce; ++taken) {
    std::array<pollfd, 2> wanted = {{{files_.waits.get(), POLLIN, 0}, {files_.process.get(), POLLIN, 0}}};
    if (poll(wanted.data(), wanted.size(), timeout_ms) <= 0) return true;
    if (wanted[1].revents != 0) return false;
    seccomp_notif wait = {};
    // A signal may have ended that wait meanwhile.
    if ((wanted[0].revents & POLLIN) == 0 || ioctl(files_.waits.get(), SECCOMP_IOCTL_NOTIF_RECV, &wait) != 0) continue;
    if (wait.data.nr == SYS_epoll_pwait) {
      NoteWaitOfPoller(wait.id, static_cast<int>(wait.data.args[0]), static_cast<int>(wait.data.args[3]));
      return true;
    }
    if (IsMonitor(static_cast<pid_t>(wait.pid), wait.data.args[0])) {
      monitor_wait_ = wait.id;
    } else {
      // Other threads nap only for an instant, to let another get ahead.
      sched_yield();
      Answer(wait.id, false);
    }
  }
  return true;
}

void GoProcess::NoteWaitOfPoller(std::uint64_t wait, int epoll_file, int timeout_ms) {
  if (!epoll_.IsOpen()) epoll_ = FileDescriptor(syscall(SYS_pidfd_getfd, files_.process.get(), epoll_file, 0));
  // Go rounds its timeout down to milliseconds.
  poller_ = {wait, timeout_ms < 0 ? UnixTime::max() : clock_.Unix() + (timeout_ms + 1L) * 1ms};
}

// It is the first thread to nap for 20 microseconds.
bool GoProcess::IsMonitor(pid_t thread, std::uint64_t timespec_address) {
  if (monitor_thread_ == 0) {
    timespec nap = {};
    const iovec here = {&nap, sizeof nap};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is an address in the other process.
    const iovec there = {reinterpret_cast<void*>(timespec_address), sizeof nap};
    if (process_vm_readv(thread, &here, 1, &there, 1, 0) > 0 && nap.tv_nsec == 20'000) monitor_thread_ = thread;
  }
  return thread == monitor_thread_;
}

// Without `really_call` the call returns 0, as if its time had run out. If a signal has ended the wait, the thread
// asks again by itself.
void GoProcess::Answer(std::uint64_t wait, bool really_call) const {
  seccomp_notif_resp answer = {.id = wait};
  if (really_call) answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  ioctl(files_.waits.get(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

bool GoProcess::WakePoller() {
  const bool has_input = IsReadable(epoll_);
  if (!poller_ || (!has_input && clock_.Unix() < poller_->deadline)) return false;
  Answer(poller_->wait, has_input);
  poller_.reset();
  return true;
}

// For one round. Go interrupts a goroutine that has run for 10 ms, so that much time must pass.
void GoProcess::ReleaseMonitor() {
  if (!monitor_wait_) return;
  clock_.Sleep(11ms);
  Answer(*monitor_wait_, false);
  monitor_wait_.reset();
  monitor_has_run_ = true;
}

// A thread could wake one that was already looked at, and then fall asleep itself. It would have used CPU time for
// that.
bool GoProcess::AllThreadsSleep() const {
  const std::chrono::nanoseconds cpu_before = ExactCpuTime();
  std::error_code ended;
  for (const auto& thread : std::filesystem::directory_iterator(threads_folder_, ended)) {
    // "PID (NAME) STATE ...". R is running or ready to, and D waits for the disk.
    std::string status;
    std::getline(std::ifstream(thread.path() / "stat"), status);
    const std::size_t state = status.rfind(") ");
    if (state == std::string::npos || status[state + 2] == 'R' || status[state + 2] == 'D') return false;
  }
  return ExactCpuTime() == cpu_before;
}

std::chrono::nanoseconds GoProcess::ExactCpuTime() const {
  timespec used = {};
  clock_gettime(cpu_clock_, &used);
  return used.tv_sec * 1s + used.tv_nsec * 1ns;
}

Duration GoProcess::CpuTime() const { return std::chrono::floor<Duration>(ExactCpuTime()); }

void GoProcess::EndWith(int signal) {
  constexpr int kMostLooks = 500;
  child_.Signal(signal);
  child_.Signal(SIGCONT);
  for (int look = 0; look < kMostLooks && TakeWait(kLookAfterMs); ++look) {
    if (poller_) WakePoller();
  }
}

}  // namespace ykchaos
