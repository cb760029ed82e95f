#include "harness/live/watch_relay.h"

#include <algorithm>

#include "harness/live/json_fields.h"

namespace ykchaos {
namespace {

// What the API server sends when a watch cannot go on. The client then lists afresh.
constexpr const char* kExpired =
    R"({"type":"ERROR","object":{"kind":"Status","apiVersion":"v1","status":"Failure","reason":"Expired","code":410,)"
    R"("message":"ykchaos dropped this watch"}})"
    "\n";

}  // namespace

void NoteDelivered(Link& link, PodId pod) {
  if (pod && std::exchange(link.delivered.Ensure(pod), 1) == 0)
    link.shared.run.Record({.kind = EventKind::kPodDelivered, .pod = pod});
}

WatchRelay::WatchRelay(Link& link, const SchedulerRequest& read)
    : link_(link), kind_(read.listed), in_initial_events_(read.sends_initial_events) {
  const SharedRun::Lock lock = link.shared.Enter();
  life_ = link.life;
  if (kind_ == Kind::kPod || kind_ == Kind::kNode) ++link.watches_opened;
}

std::shared_ptr<WatchRelay> WatchRelay::Open(Link& link, const HttpRequest& request, const SchedulerRequest& read) {
  auto relay = std::make_shared<WatchRelay>(link, read);
  link.shared.Spawn([relay, request] { relay->Pump(request); });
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
  link_.api.Stream(request, on_head, [&](std::string_view data) {
    if (is_readable)
      return std::ranges::all_of(lines.Feed(data), [&](const std::string& line) { return Inspect(line); });
    const SharedRun::Lock lock = link_.shared.Enter();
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
  const SharedRun::Lock lock = link_.shared.Enter();
  if (link_.life != life_) return false;
  if (type == "BOOKMARK") in_initial_events_ = false;
  if (type == "BOOKMARK" || type == "ERROR") return Push({std::move(line)});

  Run& run = link_.shared.run;
  Piece piece = {.bytes = std::move(line), .changes_config = kind_ == Kind::kConfigMap && type == "MODIFIED"};
  // Observed before it is passed on, so that the history never has the scheduler act on a change before the change.
  // A watch with a selector also says DELETED of a pod that merely stops matching.
  const bool is_gone = type == "DELETED" && Field(object, "metadata").contains("deletionTimestamp");
  if (kind_ == Kind::kPod) piece.pod = link_.pods.Observe(object, is_gone);
  link_.shared.WakeLoop();
  const NodeId node =
      kind_ == Kind::kNode ? run.roster().FindNode(Field(object, "metadata").value("name", "")) : NodeId();
  // The API server takes two steps to delete a pod, and faults count the second alone.
  const bool is_half_deleted =
      type != "DELETED" && Field(object, "metadata").value("deletionGracePeriodSeconds", -1) == 0;
  const FaultSpec* fault = nullptr;
  if (!in_initial_events_ && piece.pod && !is_half_deleted) fault = run.Hit(FailPoint::kPodWatch, piece.pod);
  if (!in_initial_events_ && node) fault = run.Hit(FailPoint::kNodeWatch, node);
  if (fault == nullptr) return Push(std::move(piece));

  const bool drops = fault->effect == Effect::kError;
  if (drops) {
    piece = {kExpired};
    link_.last_failure = run.now() + fault->delay;
  }
  piece.due = std::chrono::steady_clock::now() + fault->delay;
  return Push(std::move(piece)) && !drops;
}

// With the run's lock.
bool WatchRelay::Push(Piece piece) {
  const std::scoped_lock lock(mutex_);
  if (closed_) return false;
  ++link_.in_flight;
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

  std::this_thread::sleep_until(piece.due);
  const bool is_wanted = link_.WaitOutOutage(life_);
  const SharedRun::Lock run_lock = link_.shared.Enter();
  --link_.in_flight;
  if (!is_wanted) return std::nullopt;
  NoteDelivered(link_, piece.pod);
  if (piece.changes_config) link_.shared.run.Record({.kind = EventKind::kConfigApplied});
  return std::move(piece.bytes);
}

void WatchRelay::Close() {
  const SharedRun::Lock run_lock = link_.shared.Enter();
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  link_.in_flight -= static_cast<int>(std::exchange(pieces_, {}).size());
}

}  // namespace ykchaos
