// A run in real time, shared by the threads of the live target. One lock guards it and all that works on it.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "harness/stage/run.h"

namespace ykchaos {

class SharedRun {
 public:
  using Lock = std::unique_lock<std::mutex>;

  SharedRun(const Scenario& scenario, std::uint64_t seed) : run(scenario, seed) {}

  // Takes the lock and brings the run's clock up to date.
  [[nodiscard]] Lock Enter();
  // After scheduling an action or ending the run from another thread.
  void WakeLoop() { changed_.notify_all(); }
  // Starts a thread that lives as long as the process. What it throws ends the run.
  void Spawn(std::function<void()> body);

  // The rest need the lock.

  // Until this is called it stays time 0.
  void StartClock();
  Time WallTime() const;
  Time TimeOfUnixNanoseconds(std::int64_t nanoseconds) const;
  // Runs the actions as they fall due until `done`. Throws what a spawned thread threw.
  void RunUntil(Lock& lock, const std::function<bool()>& done);

  // Something that should be instant took this long.
  void NoteDelay(const std::string& what, Duration delay);
  // Why the machine was too slow for the run to be judged. Empty if it was not.
  const std::string& doubt() const { return doubt_; }

  Run run;

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<std::chrono::steady_clock::time_point> started_;
  std::chrono::system_clock::time_point started_on_calendar_;
  std::optional<std::string> failure_;
  std::string doubt_;
};

// How long `work` takes.
Duration TimeTaken(const std::function<void()>& work);

}  // namespace ykchaos
