// Follows a real scheduler through its REST API and its log: whether it is ready, what its core decides, and whether
// it has crashed or hangs. The target starts the process and makes the requests.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/real/binary_run.h"
#include "harness/real/http.h"
#include "harness/real/scheduler_link.h"
#include "harness/stage/clock.h"
#include "harness/yunikorn/core_events.h"

namespace ykchaos {

class SchedulerMonitor {
 public:
  // What there is to ask the scheduler. The list of nodes shows when it is ready.
  enum class Question : std::uint8_t { kNodes, kEvents, kApplications };

  SchedulerMonitor(SchedulerLink& link, const Clock& clock, const BinaryOptions& options, int api_port);

  // The user's variables win over `defaults`, and those that name the cluster over both.
  std::vector<std::string> Environment(const std::vector<std::string>& defaults) const;
  // How long a lock may rightly be held: the shim holds some across its calls, which a fault can hold up.
  Duration LongestLockWait() const;
  static std::filesystem::path LogFile();
  static std::string Log();

  void NoteStarted();
  void NoteStopped();
  bool IsRunning() const { return running_; }
  // It has registered its config, and the first time also every node.
  bool IsReady() const { return ready_; }

  // It must be running.
  const CoreEventReader& events() const { return *events_; }
  std::string PathOf(Question question) const;
  void TakeAnswer(Question question, const HttpReply& reply);
  // Says what is wrong if it has not answered for too long.
  std::optional<std::string> Silence() const;

  // These two throw std::runtime_error if the scheduler has never been ready. `ending` is as ChildProcess words it.
  void ReportEnd(const std::string& ending);
  // `quit` sends SIGQUIT, on which a Go program prints the stacks of all its goroutines, and waits for it to end.
  void ReportHang(const std::string& symptom, const std::function<void()>& quit);

  // Empty if the scheduler gives no answer. Touches nothing of the run.
  static std::string FetchStateDump(const std::function<HttpReply(const std::string& path)>& get);
  // Asks for the usage of users and groups. It reads nothing that changes during the run. None if there is no answer.
  std::optional<std::vector<TrackedUsage>> FetchUsage(
      const std::function<HttpReply(const std::string& path)>& get) const;
  SchedulerBooks ReadBooks(const std::string& state_dump) const;

  // Adds what only the log tells, calls `wrap` for the recording, and puts its events in order.
  BinaryRecording Finish(const std::function<Recording()>& wrap);

 private:
  bool IsServing(const HttpReply& nodes) const;
  void RequireFirstStart(const std::string& symptom) const;
  void Report(Breakdown breakdown, const std::string& text);
  SchedulerVersion Version(const std::string& log) const;
  PodFinder PodsByUid() const;
  TimeOfNanoseconds RunTimes() const;

  SchedulerLink& link_;
  Run& run_;
  const Clock& clock_;
  const BinaryOptions& options_;
  std::unique_ptr<CoreEventReader> events_;
  bool running_ = false;
  bool ready_ = false;
  // The last answer, or the start, or the end of an outage.
  UnixTime last_sign_of_life_{};
};

}  // namespace ykchaos
