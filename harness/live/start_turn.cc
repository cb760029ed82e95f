#include "harness/live/start_turn.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <thread>

#include "core/base/time.h"

namespace ykchaos {
namespace {

// Each turn is a lock on one byte of this file, which the kernel gives back if its holder dies.
int turns_file = -1;

bool SetLock(short type, off_t first, off_t count) {
  flock lock = {.l_type = type, .l_whence = SEEK_SET, .l_start = first, .l_len = count};
  return fcntl(turns_file, F_SETLK, &lock) == 0;
}

}  // namespace

void StartTurn::Prepare() {
  if (turns_file < 0) turns_file = memfd_create("ykchaos-turns", MFD_CLOEXEC);
}

StartTurn::StartTurn() {
  const off_t turns = std::max(1U, std::thread::hardware_concurrency());
  for (off_t turn = 0; turns_file >= 0 && !SetLock(F_WRLCK, turn % turns, 1); ++turn) std::this_thread::sleep_for(20ms);
}

StartTurn::~StartTurn() { SetLock(F_UNLCK, 0, 0); }

}  // namespace ykchaos
