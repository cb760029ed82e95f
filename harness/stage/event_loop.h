// One thread and one queue of timed actions. The simulator jumps from each to the next; the live target waits for them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/base/small_function.h"
#include "core/base/time.h"

namespace ykchaos {

// Whose actions they are: a process that dies loses those that it had scheduled.
enum class Owner : std::uint8_t { kCluster, kScheduler };

class EventLoop {
 public:
  EventLoop();

  const Time& now() const { return now_; }

  // Actions of the same time run in the order that they were scheduled in. A time in the past means now.
  void At(Time time, const Action& action, Owner owner = Owner::kCluster);
  void After(Duration delay, const Action& action, Owner owner = Owner::kCluster) { At(now_ + delay, action, owner); }

  // The scheduler's one movable action. It runs after all others of its time, however often it was moved.
  void SetAlarm(Time time, const Action& action) {
    alarm_at_ = time;
    alarm_ = action;
  }
  Time alarm_at() const { return alarm_at_; }

  void DropSchedulerActions();

  Time NextTime() const { return heap_.empty() ? alarm_at_ : std::min(heap_.front().at, alarm_at_); }
  // There must be one.
  void RunNext();
  void AdvanceTo(Time time) { now_ = std::max(now_, time); }

 private:
  struct Entry {
    Time at;
    std::uint64_t sequence;
    std::uint32_t slot;
    Owner owner;
  };
  struct Later {
    bool operator()(const Entry& left, const Entry& right) const {
      return left.at != right.at ? left.at > right.at : left.sequence > right.sequence;
    }
  };

  Time now_{};
  std::uint64_t scheduled_ = 0;
  // Actions stay in their slots while the small entries move through the heap.
  std::vector<Entry> heap_;
  std::vector<Action> slots_;
  std::vector<std::uint32_t> free_slots_;
  Time alarm_at_ = kNever;
  Action alarm_;
};

// Delays what is sent through it, and keeps its order.
class Channel {
 public:
  Channel(EventLoop& loop, Owner owner) : loop_(loop), owner_(owner) {}

  // Messages travel side by side.
  void Send(Duration latency, const Action& action) { Deliver(std::max(loop_.now() + latency, drained_at_), action); }
  // Each takes its time after the one before.
  void Queue(Duration cost, const Action& action) { Deliver(std::max(loop_.now(), drained_at_) + cost, action); }

  Time drained_at() const { return drained_at_; }
  bool IsBusy() const { return drained_at_ >= loop_.now(); }

 private:
  void Deliver(Time at, const Action& action) {
    drained_at_ = at;
    loop_.At(at, action, owner_);
  }

  EventLoop& loop_;
  Owner owner_;
  Time drained_at_ = kLongAgo;
};

}  // namespace ykchaos
