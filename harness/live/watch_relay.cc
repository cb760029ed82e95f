#include "harness/live/watch_relay.h"

#include <algorithm>

#include "core/base/json_fields.h"

namespace ykchaos {

WatchRelay::WatchRelay(SharedRun& shared, const SchedulerRequest& read)
    : shared_(shared), kind_(read.listed), in_initial_events_(read.sends_initial_events) {
  const SharedRun::Lock lock = shared.Enter();
  life_ = shared.link.life;
  shared.link.NoteWatchOpened(kind_);
}

std::shared_ptr<WatchRelay> WatchRelay::Open(SharedRun& shared, const HttpRequest& request,
                                             const SchedulerRequest& read) {
  auto relay = std::make_shared<WatchRelay>(shared, read);
  shared.Spawn([relay, request] { relay->Pump(request); });
  std::unique_lock lock(relay->mutex_);
  relay->changed_.wait(lock, [&] { return relay->has_head_ || relay->ended_; });
  return relay;
}

void WatchRelay::Pump(const HttpRequest& request) {
  LineSplitter lines;
  bool is_readable = false;
  const auto on_head = [&](const HttpReply& head) {
    is_readable = head.IsOk() && kind_ != Kind::kOther;
    const std::scoped_lock lock(mutex_);
    head_ = head;
    has_head_ = true;
    changed_.notify_all();
  };
  shared_.api.Stream(request, on_head, [&](std::string_view data) {
    if (is_readable)
      return std::ranges::all_of(lines.Feed(data), [&](const std::string& line) { return Inspect(line); });
    const SharedRun::Lock lock = shared_.Enter();
    return Push({std::string(data)});
  });
  const std::scoped_lock lock(mutex_);
  ended_ = true;
  changed_.notify_all();
}

bool WatchRelay::Inspect(std::string line) {
  const nlohmann::json event = nlohmann::json::parse(line);
  const std::string type = event.value("type", "");
  const nlohmann::json& object = Field(event, "object");
  const SharedRun::Lock lock = shared_.Enter();
  if (shared_.link.life != life_) return false;
  if (type == "BOOKMARK") in_initial_events_ = false;
  if (type == "BOOKMARK" || type == "ERROR") return Push({std::move(line)});

  const WatchNews news = shared_.link.InspectWatchEvent(kind_, type, object, in_initial_events_);
  shared_.WakeLoop();
  return Push({news.fate.drops_watch ? ExpiredWatchEvent() : std::move(line), news,
               shared_.clock.Unix() + news.fate.held}) &&
         !news.fate.drops_watch;
}

// With the run's lock.
bool WatchRelay::Push(Piece piece) {
  const std::scoped_lock lock(mutex_);
  if (closed_) return false;
  ++shared_.link.in_flight;
  pieces_.push_back(std::move(piece));
  changed_.notify_all();
  return true;
}

std::optional<std::string> WatchRelay::Next() {
  std::unique_lock lock(mutex_);
  if (!changed_.wait_for(lock, 1s, [&] { return ended_ || !pieces_.empty(); })) return "";
  if (pieces_.empty()) return std::nullopt;
  Piece piece = std::move(pieces_.front());
  pieces_.pop_front();
  lock.unlock();

  if (piece.news.fate.held > 0s) shared_.clock.Sleep(-shared_.clock.Since(piece.due));
  const bool is_wanted = shared_.WaitOutOutage(life_);
  const SharedRun::Lock run_lock = shared_.Enter();
  --shared_.link.in_flight;
  if (!is_wanted) return std::nullopt;
  shared_.link.NoteDelivered(piece.news);
  return std::move(piece.bytes);
}

void WatchRelay::Close() {
  const SharedRun::Lock run_lock = shared_.Enter();
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  shared_.link.in_flight -= static_cast<int>(std::exchange(pieces_, {}).size());
}

}  // namespace ykchaos
