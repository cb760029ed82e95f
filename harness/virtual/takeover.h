// Takes over a Go program's time as it starts, without a change to its file.
//
// Go reads the time only through clock_gettime in the vDSO, the small library that the kernel maps into each process.
// It waits for its next timer only in epoll_pwait, and its monitor thread (sysmon) naps in nanosleep. So the vDSO's
// function is redirected to a VirtualClock, and a seccomp filter makes those two waits ask us for their answer.
#pragma once

#include <sys/types.h>

#include "core/base/draws.h"
#include "harness/virtual/held_calls.h"
#include "harness/virtual/virtual_clock.h"

namespace ykchaos {

struct Takeover {
  // A pidfd, which becomes readable when the process ends.
  FileDescriptor process;
  HeldCalls calls;
};

// Runs in the new process, just before it executes the program. Returns false, with errno set, if the kernel refuses.
// With `holds_threads` the filter also holds the calls that a ThreadQueue needs.
bool PrepareForTakeover(const VirtualClock& clock, bool holds_threads);

// Traces the process until it has become a Go program, which a wrapper script may take some steps to do. Then it
// redirects the clock, seeds Go's random numbers with `seed`, and lets go. Throws std::runtime_error with the remedy.
Takeover CompleteTakeover(pid_t pid, Draw seed);

// The folder of the process in /proc, which goes by the PIDs of the host and not by those of the run's namespace.
std::string ProcFolderOf(const FileDescriptor& process);

// Throws std::runtime_error, with the remedy, if the kernel refuses any of the above.
void RequireTakeoverWorks();

}  // namespace ykchaos
