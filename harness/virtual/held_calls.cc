#include "harness/virtual/held_calls.h"

#include <sys/ioctl.h>
#include <sys/uio.h>

#include <utility>

namespace ykchaos {

HeldCalls::HeldCalls(FileDescriptor listener) : listener_(std::move(listener)) {
  // From Linux 6.6 the two sides can hand the core straight to each other. Older kernels refuse, and are only slower.
  constexpr unsigned long kSetFlags = SECCOMP_IOW(4, std::uint64_t);
  constexpr unsigned long kSyncWakeUp = 1;
  ioctl(file(), kSetFlags, kSyncWakeUp);
}

std::optional<HeldCall> HeldCalls::Take() const {
  HeldCall call = {};
  return ioctl(file(), SECCOMP_IOCTL_NOTIF_RECV, &call) == 0 ? std::optional(call) : std::nullopt;
}

void HeldCalls::Send(seccomp_notif_resp answer) const { ioctl(file(), SECCOMP_IOCTL_NOTIF_SEND, &answer); }

void HeldCalls::Read(const HeldCall& call, std::uint64_t address, void* into, std::size_t size) {
  const iovec here = {into, size};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is an address in the other process.
  const iovec there = {reinterpret_cast<void*>(address), size};
  process_vm_readv(static_cast<pid_t>(call.pid), &here, 1, &there, 1, 0);
}

}  // namespace ykchaos
