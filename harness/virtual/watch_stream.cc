#include "harness/virtual/watch_stream.h"

#include <algorithm>
#include <utility>

namespace ykchaos {

WatchStream::WatchStream(SchedulerLink& link, const Pace& pace, Watch watch, Kind kind,
                         std::weak_ptr<HttpConnection> connection, std::uint64_t key)
    : link_(link), pace_(pace), watch_(std::move(watch)), kind_(kind), connection_(std::move(connection)), key_(key) {
  link.NoteWatchOpened(kind);
}

void WatchStream::Push(std::string bytes, UnixTime due, const WatchNews& news) {
  ++link_.in_flight;
  pieces_.push_back({std::move(bytes), pieces_.empty() ? due : std::max(due, pieces_.back().due), news});
}

void WatchStream::End() {
  Push("", {});
  has_ended_ = true;
}

void WatchStream::Take(const WatchEvent& event, UnixTime now) {
  if (event.type == "BOOKMARK" || event.type == "ERROR") {
    Push(event.Line(), now);
    return;
  }
  const WatchNews news = link_.InspectWatchEvent(kind_, event.type, *event.object, event.is_initial);
  const Duration latency = pace_.WatchLatency(link_.run.draws.At("wire.watch", key_, events_++));
  const UnixTime due = event.is_initial ? now : pace_.Batched(now + latency + news.fate.held);
  Push(news.fate.drops_watch ? ExpiredWatchEvent() : event.Line(), due, news);
  if (news.fate.drops_watch) End();
}

void WatchStream::Advance(UnixTime now, std::vector<WatchNews>& delivered) {
  if (!has_ended_) {
    for (const WatchEvent& event : watch_.TakeEvents(now)) {
      if (!has_ended_) Take(event, now);
    }
    if (!has_ended_ && watch_.HasEnded()) End();
  }
  if (link_.cut_off || pieces_.empty() || pieces_.front().due > now) return;
  std::string bytes;
  for (; !pieces_.empty() && pieces_.front().due <= now; pieces_.pop_front(), --link_.in_flight) {
    bytes += pieces_.front().bytes;
    delivered.push_back(pieces_.front().news);
  }
  const std::shared_ptr<HttpConnection> connection = connection_.lock();
  if (connection != nullptr && !bytes.empty()) connection->SendPiece(bytes);
  if (connection != nullptr && IsOver()) connection->SendPiece("");
}

UnixTime WatchStream::NextTime() const {
  const UnixTime next_piece = link_.cut_off || pieces_.empty() ? UnixTime::max() : pieces_.front().due;
  return has_ended_ ? next_piece : std::min(next_piece, watch_.ends_at());
}

}  // namespace ykchaos
