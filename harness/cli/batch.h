// Plays numbered runs, in this process or in workers, and hands their results back in order.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>

#include "core/base/workers.h"
#include "reports/run_result.h"

namespace ykchaos {

// Prints progress to standard error, at most one line every ten seconds.
class Heartbeat {
 public:
  explicit Heartbeat(Duration pause = 10s) : pause_(pause) {}
  void Say(const std::string& line);

 private:
  Duration pause_;
  std::chrono::steady_clock::time_point shown_ = std::chrono::steady_clock::now();
};

// Call it whenever work gets done. Most calls print nothing.
class Progress {
 public:
  explicit Progress(std::size_t total, std::size_t step = 1) : total_(total), step_(step) {}
  void operator()();

 private:
  std::size_t total_;
  std::size_t step_;
  std::size_t done_ = 0;
  Heartbeat heartbeat_;
};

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
