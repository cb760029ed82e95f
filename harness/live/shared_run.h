// A run in real time, shared by the threads of the live target. One lock guards it and all that works on it.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "harness/live/http_client.h"
#include "harness/live/wall_clock.h"
#include "harness/real/scheduler_link.h"
#include "harness/stage/run.h"

namespace ykchaos {

class SharedRun {
 public:
  using Lock = std::unique_lock<std::mutex>;

  SharedRun(const Scenario& scenario, std::uint64_t seed, HttpClient& api_server)
      : run(scenario, seed), api(api_server) {}

  // Takes the lock and brings the run's clock up to date.
  [[nodiscard]] Lock Enter();
  // After scheduling an action or ending the run from another thread.
  void WakeLoop() { changed_.notify_all(); }
  // Starts a thread that lives as long as the process. What it throws ends the run.
  void Spawn(std::function<void()> body);
  // Returns false if the scheduler of that life was stopped meanwhile.
  bool WaitOutOutage(std::uint64_t life);

  // The rest need the lock.

  // Runs the actions as they fall due until `done`. Throws what a spawned thread threw.
  void RunUntil(Lock& lock, const std::function<bool()>& done);

  // Something that should be instant took this long.
  void NoteDelay(const std::string& what, Duration delay);
  // Why the machine was too slow for the run to be judged. Empty if it was not.
  const std::string& doubt() const { return doubt_; }

  Run run;
  SchedulerLink link{run};
  // These two need no lock, but for the run's time of the clock.
  WallClock clock;
  HttpClient& api;

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<std::string> failure_;
  std::string doubt_;
};

}  // namespace ykchaos
