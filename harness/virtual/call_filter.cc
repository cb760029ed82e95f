#include "harness/virtual/call_filter.h"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>

namespace ykchaos {
namespace {

// A seccomp filter, in the kernel's BPF. Each rule falls through to the next, and a call that none is about passes.
class CallFilter {
 public:
  CallFilter() {
    Load(offsetof(seccomp_data, arch));
    Add(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0));
    Add(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  }

  void Answer(std::uint32_t call, std::uint32_t answer) {
    SkipUnless(call, 1);
    Add(BPF_STMT(BPF_RET | BPF_K, answer));
  }
  // `test` is BPF_JEQ for an argument that equals `value`, or BPF_JSET for one that has any of its bits.
  void HoldIf(std::uint32_t call, std::size_t argument, std::uint16_t test, std::uint32_t value) {
    SkipUnless(call, 3);
    Load(offsetof(seccomp_data, args) + argument * sizeof(std::uint64_t));
    Add({static_cast<std::uint16_t>(BPF_JMP | test | BPF_K), 0, 1, value});
    Add(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF));
  }

  // Returns the file on which the held calls arrive. It is no sandbox, so the kernel need not slow down speculation.
  int Install() {
    Add(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
    const sock_fprog filter = {size_, program_.data()};
    return static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                    SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter));
  }

 private:
  void Add(sock_filter instruction) { program_.at(size_++) = instruction; }
  void Load(std::size_t offset) { Add(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, static_cast<std::uint32_t>(offset))); }
  void SkipUnless(std::uint32_t call, std::uint8_t instructions) {
    Load(offsetof(seccomp_data, nr));
    Add(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, instructions));
  }

  std::array<sock_filter, 40> program_ = {};
  std::uint16_t size_ = 0;
};

}  // namespace

int InstallCallFilter(bool holds_threads) {
  CallFilter filter;
  filter.Answer(SYS_nanosleep, SECCOMP_RET_USER_NOTIF);
  // With a timeout of 0 it only looks, and does not wait.
  filter.HoldIf(SYS_epoll_pwait, 3, BPF_JSET, ~0U);
  if (holds_threads) {
    filter.HoldIf(SYS_futex, 1, BPF_JEQ, FUTEX_WAIT_PRIVATE);
    filter.HoldIf(SYS_futex, 1, BPF_JEQ, FUTEX_WAKE_PRIVATE);
    filter.HoldIf(SYS_clone, 0, BPF_JSET, CLONE_THREAD);
    filter.Answer(SYS_sigaltstack, SECCOMP_RET_USER_NOTIF);
    // A filter cannot read its flags. The C library of a cgo build then falls back on clone.
    filter.Answer(SYS_clone3, SECCOMP_RET_ERRNO | ENOSYS);
  }
  return filter.Install();
}

}  // namespace ykchaos
