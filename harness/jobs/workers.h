// Spreads numbered pieces of work over processes, since libfiu's state is per process.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace ykchaos {

struct Work {
  std::size_t pieces = 0;
  // Called in a worker.
  std::function<std::string(std::size_t)> produce;
  // Called in this process, in order of the pieces, whichever worker did them.
  std::function<void(std::size_t, const std::string&)> consume;
  // Called in this process as soon as any piece is done.
  std::function<void()> on_done = [] {};
};

// Forks, so no other thread may exist. After an interrupt the pieces that were finished are still consumed.
// Throws std::runtime_error if `produce` threw or a worker died.
void RunInWorkers(const Work& work, std::size_t workers);

}  // namespace ykchaos
