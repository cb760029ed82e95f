// Carries one watch to the scheduler, in order, each event after its latency and whatever a fault adds.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "harness/real/scheduler_link.h"
#include "harness/virtual/api/watch.h"
#include "harness/virtual/http_connection.h"
#include "harness/virtual/pace.h"

namespace ykchaos {

class WatchStream {
 public:
  // `key` tells this stream's draws from those of others.
  WatchStream(SchedulerLink& link, const Pace& pace, Watch watch, Kind kind, std::weak_ptr<HttpConnection> connection,
              std::uint64_t key);
  WatchStream(const WatchStream&) = delete;
  ~WatchStream() { link_.in_flight -= static_cast<int>(pieces_.size()); }

  // Takes up what has changed in the API server, and sends what is due. Adds what it sent to `delivered`.
  void Advance(UnixTime now, std::vector<WatchNews>& delivered);
  // When it has something to do, if nothing changes in the API server.
  UnixTime NextTime() const;
  bool IsOver() const { return connection_.expired() || (has_ended_ && pieces_.empty()); }

 private:
  struct Piece {
    // Empty for the end of the watch.
    std::string bytes;
    UnixTime due;
    WatchNews news;
  };

  void Take(const WatchEvent& event, UnixTime now);
  void Push(std::string bytes, UnixTime due, const WatchNews& news = {});
  void End();

  SchedulerLink& link_;
  const Pace& pace_;
  Watch watch_;
  Kind kind_;
  std::weak_ptr<HttpConnection> connection_;
  std::uint64_t key_;
  std::uint64_t events_ = 0;
  std::deque<Piece> pieces_;
  bool has_ended_ = false;
};

}  // namespace ykchaos
