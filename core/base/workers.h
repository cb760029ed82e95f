// Spreads numbered pieces of work over processes, since libfiu's state is per process.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

namespace ykchaos {

struct Work {
  std::size_t pieces = 0;
  // Called in a worker.
  std::function<std::string(std::size_t)> produce;
  // Called in this process, and with `in_order` in the order of the pieces, whichever worker did them.
  std::function<void(std::size_t, const std::string&)> consume;
  // Called in this process as soon as any piece is done.
  std::function<void()> on_done = [] {};
  // Whether to begin this piece. If not, no later one is begun either.
  std::function<bool(std::size_t)> wants_more = [](std::size_t) { return true; };
  // Called in this process with the last step that a dead worker noted. A new worker takes its place, which sees what
  // this changed, and is given the same piece if this says so.
  std::function<bool(std::uint64_t)> retries_after_death = [](std::uint64_t) -> bool {
    throw std::runtime_error("a worker process died");
  };
  // An interrupt is passed on to the workers, and what they then return is consumed.
  bool finishes_on_interrupt = false;
  bool in_order = true;
};

// Forks, so no other thread may exist. After an interrupt the pieces that were finished are still consumed.
// Throws std::runtime_error if `produce` threw.
void RunInWorkers(const Work& work, std::size_t workers);

// The number of CPU cores that this process may use.
std::size_t Cores();

// Says where in its piece this worker is, in memory that outlives it. Does nothing outside a worker.
void NoteWorkerStep(std::uint64_t step);

}  // namespace ykchaos
