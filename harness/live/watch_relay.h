// Carries one watch from the API server to the scheduler, and lets faults hold it up or drop it.
#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "harness/live/shared_run.h"
#include "harness/real/request_reader.h"

namespace ykchaos {

class WatchRelay {
 public:
  // Opens the watch upstream. Returns once the API server has answered.
  static std::shared_ptr<WatchRelay> Open(SharedRun& shared, const HttpRequest& request, const SchedulerRequest& read);

  WatchRelay(SharedRun& shared, const SchedulerRequest& read);

  const HttpReply& head() const { return head_; }
  // Waits for the next bytes to send, which may be none for a while. None when the watch is over.
  std::optional<std::string> Next();
  // The scheduler has hung up.
  void Close();

 private:
  struct Piece {
    std::string bytes;
    WatchNews news;
    UnixTime due{};
  };

  void Pump(const HttpRequest& request);
  // Returns false once a fault has dropped the watch.
  bool Inspect(std::string line);
  bool Push(Piece piece);

  SharedRun& shared_;
  Kind kind_;
  bool in_initial_events_;
  std::uint64_t life_;

  std::mutex mutex_;
  std::condition_variable changed_;
  // What the scheduler gets if the API server never answers.
  HttpReply head_ = {.status = 502};
  bool has_head_ = false;
  std::deque<Piece> pieces_;
  bool ended_ = false;
  bool closed_ = false;
};

}  // namespace ykchaos
