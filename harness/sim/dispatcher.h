// The shim's one FIFO of task and application events. A handler that makes a call blocks all behind it.
// Go: k8shim/pkg/dispatcher/dispatcher.go
#pragma once

#include <cstddef>
#include <vector>

#include "core/base/errors.h"
#include "harness/stage/event_loop.h"

namespace ykchaos {

class Dispatcher {
 public:
  explicit Dispatcher(EventLoop& loop) : loop_(loop) {}

  // Go: Dispatch (dispatcher.go)
  void Post(Duration cost, const Action& handler) {
    queue_.push_back({cost, handler});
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

 private:
  struct Item {
    Duration cost;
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
  std::vector<Item> queue_;
  std::size_t next_ = 0;
  bool running_ = false;
  bool blocked_ = false;
};

}  // namespace ykchaos
