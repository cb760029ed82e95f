// The scheduler binary of a virtual run: starts and stops it, gives it its turns, and asks its REST API between them.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "harness/real/scheduler_monitor.h"
#include "harness/virtual/go_process.h"
#include "harness/virtual/virtual_network.h"

namespace ykchaos {

class VirtualScheduler {
 public:
  VirtualScheduler(SchedulerLink& link, VirtualClock& clock, const Pace& pace, VirtualNetwork& network,
                   const BinaryOptions& options);

  // The process starts a moment later, as a real one would.
  void Start();
  void Stop();

  // Does all that is due now: the scheduler's own work, its traffic, and our questions to it.
  void Advance();
  // When there is more of that to do.
  UnixTime NextTime() const;

  // It takes no virtual time. A reply of status 0 means that the scheduler is idle, and has not answered.
  HttpReply Get(const std::string& path);
  // Brings the history up to date with the core's events.
  void CatchUp();
  // Empty if it gives no answer, or one of its goroutines waits for a lock.
  std::string FetchStateDump();
  std::optional<std::vector<TrackedUsage>> FetchUsage() {
    return monitor.FetchUsage([&](const std::string& path) { return Get(path); });
  }
  // A `-cover` build writes its counters only if it is asked to end.
  void LetCoverageBeWritten();

  SchedulerMonitor monitor;

 private:
  using Question = SchedulerMonitor::Question;

  void Launch();
  void RunUntilIdle();
  void ReportHang(const std::string& symptom);
  void Ask(Question question);
  void AskWhatIsDue();
  // Reports a hang once that has lasted too long.
  bool WaitsForALock();

  SchedulerLink& link_;
  VirtualClock& clock_;
  const Pace& pace_;
  VirtualNetwork& network_;
  const BinaryOptions& options_;
  std::unique_ptr<GoProcess> process_;
  std::unique_ptr<HttpConnection> rest_;
  UnixTime launch_at_ = UnixTime::max();
  UnixTime next_question_at_{};
  UnixTime applications_asked_at_{};
  UnixTime last_news_at_{};
  std::optional<UnixTime> lock_wait_since_;
  std::size_t events_seen_ = 0;
};

}  // namespace ykchaos
