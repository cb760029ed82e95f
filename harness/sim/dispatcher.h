// The shim's one FIFO of task and application events. A handler that makes a call blocks all behind it.
// Go: k8shim/pkg/dispatcher/dispatcher.go
#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "core/base/errors.h"
#include "core/base/id.h"
#include "harness/stage/event_loop.h"

namespace ykchaos {

class Dispatcher {
 public:
  // `must_wait` says whether an event about this pod, or about none, needs a lock that is held.
  Dispatcher(EventLoop& loop, std::function<bool(PodId)> must_wait) : loop_(loop), must_wait_(std::move(must_wait)) {}

  // Go: Dispatch (dispatcher.go)
  void Post(Duration cost, PodId about, const Action& handler) {
    queue_.push_back({cost, about, handler});
    StartNext();
  }

  // Holds back all later events until Unblock. Only a running handler may call it, and only once.
  void Block() {
    YKCHAOS_CHECK(running_);
    YKCHAOS_CHECK(!blocked_);
    blocked_ = true;
  }
  void Unblock() {
    YKCHAOS_CHECK(blocked_);
    blocked_ = false;
    StartNext();
  }
  // Call this when a lock has been given back.
  void Resume() { StartNext(); }
  bool IsHeldUp() const { return blocked_ || (next_ < queue_.size() && must_wait_(queue_[next_].about)); }

 private:
  struct Item {
    Duration cost;
    PodId about;
    Action handler;
  };

  void StartNext() {
    if (running_ || blocked_ || next_ == queue_.size()) return;
    running_ = true;
    loop_.After(queue_[next_].cost, [this] { RunNext(); }, Owner::kScheduler);
  }

  // Go: Start (dispatcher.go)
  void RunNext() {
    YKCHAOS_CHECK(!blocked_);
    if (must_wait_(queue_[next_].about)) {
      running_ = false;
      return;
    }
    const Action handler = queue_[next_++].handler;
    if (next_ == queue_.size()) {
      queue_.clear();
      next_ = 0;
    }
    handler();
    running_ = false;
    StartNext();
  }

  EventLoop& loop_;
  std::function<bool(PodId)> must_wait_;
  std::vector<Item> queue_;
  std::size_t next_ = 0;
  bool running_ = false;
  bool blocked_ = false;
};

}  // namespace ykchaos
