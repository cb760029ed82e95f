// The scheduler binary of a live run: starts and stops it, and asks its REST API a few times a second.
#pragma once

#include <memory>
#include <string>

#include "harness/live/http_client.h"
#include "harness/live/shared_run.h"
#include "harness/real/child_process.h"
#include "harness/real/scheduler_monitor.h"

namespace ykchaos {

class SchedulerProcess {
 public:
  SchedulerProcess(SharedRun& shared, const BinaryOptions& options, int proxy_port);

  // With the run's lock.
  void Start();
  void Stop();

  // Without the lock, and never returns. Throws std::runtime_error if the scheduler does not start the first time.
  [[noreturn]] void KeepAsking();
  // Without the lock. Empty if the scheduler gives no answer.
  std::string FetchStateDump();
  std::optional<std::vector<TrackedUsage>> FetchUsage() {
    return monitor.FetchUsage([&](const std::string& path) { return rest_.Get(path); });
  }

  SchedulerMonitor monitor;

 private:
  void Ask(SchedulerMonitor::Question question);
  void CheckAlive();

  SharedRun& shared_;
  const BinaryOptions& options_;
  HttpClient rest_;
  std::unique_ptr<ChildProcess> process_;
};

}  // namespace ykchaos
