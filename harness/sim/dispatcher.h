// The shim's one FIFO of task and application events. A handler that makes a call blocks all behind it.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/stage/event_loop.h"

namespace ykchaos {

class Dispatcher {
 public:
  explicit Dispatcher(EventLoop& loop) : loop_(loop) {}

  void Post(Duration cost, const Action& handler) {
    queue_.push_back({cost, handler});
    StartNext();
  }

  // Only from a handler.
  void Block() { blocked_ = true; }
  void Unblock() {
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

  void RunNext() {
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
