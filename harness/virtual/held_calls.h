// The system calls of a process that its seccomp filter holds until we answer them.
#pragma once

#include <linux/seccomp.h>

#include <cstddef>
#include <cstdint>
#include <optional>

#include "harness/virtual/file_descriptor.h"

namespace ykchaos {

// Has the thread's id in `pid`, and the call's number and arguments in `data`.
using HeldCall = seccomp_notif;

class HeldCalls {
 public:
  explicit HeldCalls(FileDescriptor listener);

  // Readable when a call has come.
  int file() const { return listener_.get(); }
  // One must have come. None if a signal has ended it meanwhile.
  std::optional<HeldCall> Take() const;

  // A thread whose call a signal has ended makes it again by itself, so a late answer does no harm.
  void Return(const HeldCall& call, std::int64_t result) const { Send({.id = call.id, .val = result}); }
  void LetThrough(const HeldCall& call) const { Send({.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE}); }

  // What an argument of the call points to.
  template <typename Value>
  static Value Pointee(const HeldCall& call, int argument) {
    Value value = {};
    Read(call, call.data.args[argument], &value, sizeof value);
    return value;
  }

 private:
  void Send(seccomp_notif_resp answer) const;
  static void Read(const HeldCall& call, std::uint64_t address, void* into, std::size_t size);

  FileDescriptor listener_;
};

}  // namespace ykchaos
