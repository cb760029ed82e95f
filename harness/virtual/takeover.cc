#include "harness/virtual/takeover.h"

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>
#include <sys/wait.h>

#include <csignal>
#include <cstddef>
#include <fstream>
#include <map>
#include <stdexcept>

#include <fmt/core.h>

#include "harness/virtual/call_filter.h"
#include "harness/yunikorn/build_info.h"

namespace ykchaos {
namespace {

// The numbers under which the program inherits these two. They are far above those that a shell script uses.
constexpr int kClockFile = 200;
constexpr int kHeldCallsFile = 201;

template <typename Result>
Result Allowed(Result result, const char* step) {
  if (result >= 0) return result;
  throw std::runtime_error(fmt::format(
      "cannot run the scheduler in virtual time ({}: {}). That needs Linux 5.6 or later, seccomp, and leave to trace a "
      "child process: `sudo sysctl kernel.yama.ptrace_scope=1`, and in Docker `--security-opt seccomp=unconfined`. It "
      "does not work under a debugger or `strace -f`. Otherwise use --target live",
      step, std::generic_category().message(errno)));
}

// Returns the signal that stopped it. Until then a wrapper script may run, if `calls` are given to be answered.
int WaitForStop(pid_t pid, const HeldCalls* calls = nullptr) {
  while (true) {
    int status = 0;
    const pid_t stopped = waitpid(pid, &status, calls != nullptr ? WNOHANG : 0);
    if (stopped == pid && WIFSTOPPED(status)) return WSTOPSIG(status);
    if (stopped == pid) throw std::runtime_error("the scheduler ended before it became a Go program");
    if (calls == nullptr) continue;
    pollfd asked = {calls->file(), POLLIN, 0};
    const std::optional<HeldCall> call =
        poll(&asked, 1, 1) > 0 && (asked.revents & POLLIN) != 0 ? calls->Take() : std::nullopt;
    if (!call) continue;
    // Go's monitor thread makes this call at once, and the C library never does.
    if (call->data.nr == SYS_nanosleep)
      throw std::runtime_error("a script that starts the scheduler must end in `exec`, for it to run in virtual time");
    calls->LetThrough(*call);
  }
}

// What the kernel has told the new program, such as where its vDSO is.
std::map<std::uint64_t, std::uint64_t> ReadAuxiliaryVector(const std::string& proc_folder) {
  std::ifstream file(proc_folder + "/auxv", std::ios::binary);
  std::map<std::uint64_t, std::uint64_t> values;
  for (Elf64_auxv_t entry; file.read(reinterpret_cast<char*>(&entry), sizeof entry);)
    values[entry.a_type] = entry.a_un.a_val;
  return values;
}

void Poke(pid_t pid, std::uint64_t address, std::uint64_t word) {
  Allowed(ptrace(PTRACE_POKETEXT, pid, address, word), "writing to its memory");
}

// Has the stopped process call mmap, in place of its first instruction, and then puts all back.
std::uint64_t MapClock(pid_t pid) {
  constexpr std::uint64_t kSyscallInstruction = 0x050f;
  user_regs_struct saved = {};
  Allowed(ptrace(PTRACE_GETREGS, pid, nullptr, &saved), "reading its registers");
  const long first_instructions = ptrace(PTRACE_PEEKTEXT, pid, saved.rip, nullptr);
  Poke(pid, saved.rip, kSyscallInstruction);
  user_regs_struct call = saved;
  call.rax = SYS_mmap;
  call.rdi = call.r9 = 0;
  call.rsi = VirtualClock::kSize;
  call.rdx = PROT_READ | PROT_WRITE | PROT_EXEC;
  call.r10 = MAP_SHARED;
  call.r8 = kClockFile;
  Allowed(ptrace(PTRACE_SETREGS, pid, nullptr, &call), "setting its registers");
  do {
    Allowed(ptrace(PTRACE_SINGLESTEP, pid, nullptr, nullptr), "stepping it");
  } while (WaitForStop(pid) != SIGTRAP);
  Allowed(ptrace(PTRACE_GETREGS, pid, nullptr, &call), "reading its registers");
  Poke(pid, saved.rip, first_instructions);
  Allowed(ptrace(PTRACE_SETREGS, pid, nullptr, &saved), "setting its registers");
  errno = -static_cast<int>(call.rax);
  return Allowed(static_cast<std::int64_t>(call.rax), "mapping the clock");
}

// Every process has the same vDSO, so ours shows where the function is in it.
std::uint64_t OffsetOfClockGettime() {
  void* vdso = dlopen("linux-vdso.so.1", RTLD_LAZY | RTLD_NOLOAD);
  void* function = vdso == nullptr ? nullptr : dlsym(vdso, "__vdso_clock_gettime");
  errno = ENOENT;
  Allowed(function == nullptr ? -1 : 0, "finding the vDSO");
  return reinterpret_cast<std::uint64_t>(function) - getauxval(AT_SYSINFO_EHDR);
}

// Writes `mov rax, target` and `jmp rax`. They take 12 bytes, and functions start 16 or more apart.
void RedirectFunction(pid_t pid, std::uint64_t function, std::uint64_t target) {
  constexpr std::uint64_t kMoveToRax = 0xb848, kJumpToRax = 0xe0ff;
  const auto after = static_cast<std::uint64_t>(ptrace(PTRACE_PEEKTEXT, pid, function + 8, nullptr)) >> 32 << 32;
  Poke(pid, function, kMoveToRax | target << 16);
  Poke(pid, function + 8, target >> 48 | kJumpToRax << 16 | after);
}

Takeover OpenFilesOf(pid_t pid) {
  FileDescriptor process(Allowed(syscall(SYS_pidfd_open, pid, 0), "pidfd_open"));
  FileDescriptor listener(Allowed(syscall(SYS_pidfd_getfd, process.get(), kHeldCallsFile, 0), "pidfd_getfd"));
  return {std::move(process), HeldCalls(std::move(listener))};
}

}  // namespace

bool PrepareForTakeover(const VirtualClock& clock, bool holds_threads) {
  return dup2(clock.file(), kClockFile) >= 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         dup2(InstallCallFilter(holds_threads), kHeldCallsFile) >= 0 &&
         ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0;
}

std::string ProcFolderOf(const FileDescriptor& process) {
  std::ifstream info(fmt::format("/proc/self/fdinfo/{}", process.get()));
  std::string word;
  while (info >> word && word != "Pid:") continue;
  info >> word;
  return "/proc/" + word;
}

Takeover CompleteTakeover(pid_t pid, Draw seed) {
  // A traced process stops with SIGTRAP after each exec.
  int signal = WaitForStop(pid);
  Takeover takeover = OpenFilesOf(pid);
  const std::string proc_folder = ProcFolderOf(takeover.process);
  while (signal != SIGTRAP || !ReadGoModules(proc_folder + "/exe")) {
    Allowed(ptrace(PTRACE_CONT, pid, nullptr, signal == SIGTRAP ? 0 : signal), "resuming it");
    signal = WaitForStop(pid, &takeover.calls);
  }
  std::map<std::uint64_t, std::uint64_t> startup = ReadAuxiliaryVector(proc_folder);
  RedirectFunction(pid, startup[AT_SYSINFO_EHDR] + OffsetOfClockGettime(), MapClock(pid));
  // From these 16 bytes Go derives the order of its maps and its choices in `select`.
  Poke(pid, startup[AT_RANDOM], seed.Then(0).bits());
  Poke(pid, startup[AT_RANDOM] + 8, seed.Then(1).bits());
  Allowed(ptrace(PTRACE_DETACH, pid, nullptr, nullptr), "letting go of it");
  return takeover;
}

void RequireTakeoverWorks() {
  const VirtualClock clock(UnixTime(0));
  const pid_t pid = Allowed(fork(), "fork");
  if (pid == 0) _exit(PrepareForTakeover(clock, false) ? raise(SIGSTOP) : errno);
  int status = 0;
  waitpid(pid, &status, 0);
  errno = WEXITSTATUS(status);
  Allowed(WIFSTOPPED(status) ? 0 : -1, "seccomp or ptrace");
  OpenFilesOf(pid);
  OffsetOfClockGettime();
  kill(pid, SIGKILL);
}

}  // namespace ykchaos
