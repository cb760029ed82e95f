// Plays numbered runs, in this process or in workers, and hands their results back in order.
#pragma once

#include <cstddef>
#include <functional>

#include "reports/run_result.h"

namespace ykchaos {

struct Batch {
  std::size_t runs = 0;
  // How many consecutive runs a worker takes at a time.
  std::size_t block = 1;
  std::function<RunResult(std::size_t)> play;
  std::function<void(std::size_t, RunResult)> consume;
};

// Stops early on an interrupt. Long batches show their progress on standard error.
void PlayBatch(const Batch& batch, std::size_t jobs);

}  // namespace ykchaos
