// The user's scheduler binary: starts and stops it, reads its REST API, and notices when it crashes or hangs.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "harness/live/child_process.h"
#include "harness/live/http_client.h"
#include "harness/live/link_state.h"
#include "harness/live/live.h"
#include "harness/live/rest_reader.h"

namespace ykchaos {

// Everything here needs the run's lock, unless it says otherwise.
class SchedulerProcess {
 public:
  SchedulerProcess(Link& link, const LiveOptions& options, int proxy_port);

  void Start();
  void Stop();
  // It has registered its config, and the first time also every node.
  bool IsReady() const { return ready_; }

  // Without the lock, and never returns. Throws std::runtime_error if the scheduler does not start the first time.
  [[noreturn]] void Monitor();

  // Without the lock. Empty if the scheduler gives no answer.
  std::string FetchStateDump();
  SchedulerBooks ReadBooks(const std::string& state_dump) const;
  void ReportDataRaces();
  std::string Log() const { return process_->Log(); }

 private:
  using Clock = std::chrono::steady_clock;

  bool IsServing(const HttpReply& nodes) const;
  void Poll(bool with_applications);
  void RecordAll(const std::vector<Event>& events);
  void CheckAlive();
  void ReportHang(const std::string& symptom);
  void Report(Breakdown breakdown, const std::string& text);

  Link& link_;
  Run& run_;
  const LiveOptions& options_;
  HttpClient rest_;
  std::unique_ptr<ChildProcess> process_;
  std::unique_ptr<CoreEventReader> events_;
  bool running_ = false;
  bool ready_ = false;
  // The last answer, or the start, or the end of an outage.
  Clock::time_point last_sign_of_life_;
};

}  // namespace ykchaos
