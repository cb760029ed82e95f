#include "harness/stage/event_loop.h"

#include <utility>

#include "core/base/errors.h"

namespace ykchaos {

EventLoop::EventLoop() {
  constexpr std::size_t kUsualPeak = 64;
  heap_.reserve(kUsualPeak);
  slots_.reserve(kUsualPeak);
  free_slots_.reserve(kUsualPeak);
}

void EventLoop::At(Time time, const Action& action, Owner owner) {
  auto slot = static_cast<std::uint32_t>(slots_.size());
  if (free_slots_.empty()) {
    slots_.push_back(action);
  } else {
    slot = free_slots_.back();
    free_slots_.pop_back();
    slots_[slot] = action;
  }
  heap_.push_back({std::max(time, now_), scheduled_++, slot, owner});
  std::push_heap(heap_.begin(), heap_.end(), Later());
}

void EventLoop::DropSchedulerActions() {
  alarm_at_ = kNever;
  std::erase_if(heap_, [&](const Entry& entry) {
    if (entry.owner == Owner::kScheduler) free_slots_.push_back(entry.slot);
    return entry.owner == Owner::kScheduler;
  });
  std::make_heap(heap_.begin(), heap_.end(), Later());
}

void EventLoop::RunNext() {
  YKCHAOS_CHECK(NextTime() < kNever);
  if (heap_.empty() || alarm_at_ < heap_.front().at) {
    AdvanceTo(std::exchange(alarm_at_, kNever));
    const Action alarm = alarm_;
    alarm();
    return;
  }
  std::pop_heap(heap_.begin(), heap_.end(), Later());
  const Entry entry = heap_.back();
  heap_.pop_back();
  // Copied, because the action may schedule others and so move the slots.
  const Action action = slots_[entry.slot];
  free_slots_.push_back(entry.slot);
  AdvanceTo(entry.at);
  action();
}

}  // namespace ykchaos
