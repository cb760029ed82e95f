#include "harness/virtual/virtual_clock.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

// clock_gettime(clock in rdi, timespec* in rsi), the same for every clock. Each read adds a nanosecond, so that no two
// events have one timestamp, and a loop that waits for the time to pass comes to an end.
asm(R"(
  .pushsection .rodata
  .globl ykchaos_clock_code, ykchaos_clock_code_end
  .hidden ykchaos_clock_code, ykchaos_clock_code_end
ykchaos_clock_code:
1:
  mov $1, %eax
  lock xadd %rax, 1b + 4096(%rip)
  xor %edx, %edx
  mov $1000000000, %ecx
  div %rcx
  mov %rax, (%rsi)
  mov %rdx, 8(%rsi)
  xor %eax, %eax
  ret
ykchaos_clock_code_end:
  .popsection
)");
extern "C" const char ykchaos_clock_code[], ykchaos_clock_code_end[];

namespace ykchaos {

VirtualClock::VirtualClock(UnixTime start)
    : file_(Checked(memfd_create("ykchaos-clock", MFD_CLOEXEC), "memfd_create")) {
  Checked(ftruncate(file(), kSize), "ftruncate");
  void* pages = mmap(nullptr, kSize, PROT_READ | PROT_WRITE, MAP_SHARED, file(), 0);
  Checked(pages == MAP_FAILED ? -1 : 0, "mmap");
  pages_ = static_cast<char*>(pages);
  std::copy(ykchaos_clock_code, ykchaos_clock_code_end, pages_);
  nanoseconds_ = new (pages_ + kPageSize) std::atomic<std::int64_t>(start.count());
}

VirtualClock::~VirtualClock() { munmap(pages_, kSize); }

}  // namespace ykchaos
