#include "harness/virtual/go_process.h"

#include <poll.h>
#include <sched.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

namespace ykchaos {
namespace {

// How long to wait for it, in real time, before looking at why it is not idle.
constexpr int kLookAfterMs = 20;
constexpr int kLooksUntilFrozen = 100;
// After so many scans of its threads in one turn it is likely waiting for a core, which further scans would take.
constexpr int kQuickScans = 8;
// A turn that takes this many calls gets a look too.
constexpr int kCallsPerLook = 1000;
// Go's monitor thread interrupts goroutines at moments that depend on the machine. It is held still, so that a seed
// gives the same run again, until one turn has taken this much CPU time. From then on it gets a round now and then.
constexpr Duration kLongestUnmonitoredTurn = 1s;
constexpr Duration kCpuBetweenMonitorRounds = 100ms;

bool HasOneProcessor(const std::vector<std::string>& environment) {
  const auto setting =
      std::ranges::find_if(environment, [](const std::string& any) { return any.starts_with("GOMAXPROCS="); });
  return setting != environment.end() && *setting == "GOMAXPROCS=1";
}

bool IsReadable(int file) {
  pollfd wanted = {file, POLLIN, 0};
  return poll(&wanted, 1, 0) > 0;
}

}  // namespace

GoProcess::GoProcess(const std::filesystem::path& program, const std::vector<std::string>& environment,
                     const std::filesystem::path& log, VirtualClock& clock, Draw seed)
    : clock_(clock),
      child_({program}, environment, log, [&] { return PrepareForTakeover(clock, HasOneProcessor(environment)); }),
      files_(CompleteTakeover(child_.pid(), seed)),
      threads_(files_.calls, child_.pid(), HasOneProcessor(environment)),
      thread_states_(ProcFolderOf(files_.process)) {
  clock_getcpuclockid(child_.pid(), &cpu_clock_);
}

GoProcess::State GoProcess::RunUntilIdle(Duration cpu_limit) {
  std::optional<std::chrono::nanoseconds> cpu_at_first_look;
  std::chrono::nanoseconds monitor_due = kLongestUnmonitoredTurn;
  int looks_asleep = 0;
  for (int calls = 1;; ++calls) {
    if (poller_ && NoThreadRuns() && !WakePoller()) return State::kIdle;
    // When the threads are left to the kernel, no call tells us that the last one has gone to sleep.
    const bool must_scan = poller_ && !threads_.is_on();
    if (must_scan) sched_yield();
    const int scan_after_ms = calls > kQuickScans ? 1 : 0;
    const News news = TakeCall(must_scan ? scan_after_ms : kLookAfterMs);
    if (news == News::kEnded) return State::kEnded;
    if ((news == News::kCall || must_scan) && calls % kCallsPerLook != 0) continue;

    if (!cpu_at_first_look) cpu_at_first_look = CpuTime();
    const std::chrono::nanoseconds used = CpuTime() - *cpu_at_first_look;
    if (used > cpu_limit) return State::kSpinning;
    looks_asleep = KernelSaysAllSleep() ? looks_asleep + 1 : 0;
    if (looks_asleep > kLooksUntilFrozen) return State::kFrozen;
    // The monitor also takes the processor from a goroutine that is blocked in a system call.
    if (looks_asleep > 1 || used > monitor_due) ReleaseMonitor();
    if (used > monitor_due) monitor_due += kCpuBetweenMonitorRounds;
  }
}

GoProcess::News GoProcess::TakeCall(int timeout_ms) {
  std::array<pollfd, 2> wanted = {{{files_.calls.file(), POLLIN, 0}, {files_.process.get(), POLLIN, 0}}};
  if (poll(wanted.data(), wanted.size(), timeout_ms) <= 0) return News::kNone;
  if (wanted[1].revents != 0) return News::kEnded;
  const std::optional<HeldCall> call = (wanted[0].revents & POLLIN) != 0 ? files_.calls.Take() : std::nullopt;
  // Its last thread is on its way out.
  if (!call) return poll(&wanted[1], 1, 1) > 0 ? News::kEnded : News::kNone;
  if (call->data.nr == SYS_epoll_pwait) {
    HoldPoller(*call);
  } else if (call->data.nr == SYS_nanosleep) {
    TakeNap(*call);
  } else {
    threads_.Take(*call);
  }
  return News::kCall;
}

void GoProcess::HoldPoller(const HeldCall& call) {
  if (!epoll_.IsOpen()) epoll_ = FileDescriptor(syscall(SYS_pidfd_getfd, files_.process.get(), call.data.args[0], 0));
  // Go rounds its timeout down to milliseconds.
  const auto timeout_ms = static_cast<int>(call.data.args[3]);
  poller_ = {call, timeout_ms < 0 ? UnixTime::max() : clock_.Unix() + (timeout_ms + 1L) * 1ms};
  threads_.RunNext();
}

// The monitor is the first thread to nap for 20 microseconds. Others nap only to let another thread get ahead.
void GoProcess::TakeNap(const HeldCall& call) {
  if (monitor_thread_ == 0 && HeldCalls::Pointee<timespec>(call, 0).tv_nsec == 20'000) monitor_thread_ = call.pid;
  if (call.pid == monitor_thread_) {
    monitor_nap_ = call;
    threads_.RunNext();
  } else {
    sched_yield();
    threads_.Yield(call);
  }
}

// A wait that returns 0 has timed out, as far as Go can tell, and Go then reads the clock to see what is due.
bool GoProcess::WakePoller() {
  const bool has_input = IsReadable(epoll_.get());
  if (!poller_ || (!has_input && clock_.Unix() < poller_->deadline)) return false;
  if (has_input) {
    files_.calls.LetThrough(poller_->call);
  } else {
    files_.calls.Return(poller_->call, 0);
  }
  threads_.NoteRunning();
  poller_.reset();
  return true;
}

// For one round. Go interrupts a goroutine that has run for 10 ms, so that much time must pass.
void GoProcess::ReleaseMonitor() {
  threads_.TurnOff();
  if (!monitor_nap_) return;
  clock_.Sleep(11ms);
  files_.calls.Return(*monitor_nap_, 0);
  monitor_nap_.reset();
}

bool GoProcess::NoThreadRuns() { return threads_.is_on() ? threads_.IsEmpty() : KernelSaysAllSleep(); }

// A thread could wake one that was already looked at, and then fall asleep itself. It would use CPU time for that.
bool GoProcess::KernelSaysAllSleep() {
  const std::chrono::nanoseconds cpu_before = CpuTime();
  return thread_states_.AllSleep() && CpuTime() == cpu_before && !IsReadable(files_.calls.file());
}

std::chrono::nanoseconds GoProcess::CpuTime() const {
  timespec used = {};
  clock_gettime(cpu_clock_, &used);
  return used.tv_sec * 1s + used.tv_nsec * 1ns;
}

void GoProcess::EndWith(int signal) {
  constexpr Duration kCpuForLastWords = 5s;
  constexpr int kMostTurns = 100;
  threads_.TurnOff();
  child_.Signal(signal);
  child_.Signal(SIGCONT);
  for (int turn = 0; turn < kMostTurns && RunUntilIdle(kCpuForLastWords) == State::kIdle; ++turn)
    clock_.AdvanceTo(std::min(NextTimer(), clock_.Unix() + 1s));
}

}  // namespace ykchaos
