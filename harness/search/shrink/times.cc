#include "harness/search/shrink/times.h"

#include <optional>
#include <ranges>
#include <variant>

#include "harness/scenario/step_keys.h"

namespace ykchaos {
namespace {

// An optional key that is not set has no slot. A duration that is always written, such as `down`, must stay above zero.
void AddSlot(const Key& key, std::vector<TimeSlot>& slots) {
  if (const auto* span = std::get_if<field::Span>(&key.field)) {
    const bool is_always_there = key.presence != Key::kOptional;
    if (is_always_there || *span->value > 0s) slots.push_back({span->value, is_always_there});
  }
  if (const auto* span = std::get_if<field::OptionalSpan>(&key.field)) {
    if (std::optional<Duration>& time = *span->value) slots.push_back({&*time, true});
  }
}

}  // namespace

std::vector<TimeSlot> TimesOf(Scenario& scenario) {
  std::vector<TimeSlot> slots;
  for (Step& step : scenario.steps) {
    slots.push_back({&step.at});
    if (step.after) slots.push_back({&step.after->delay});
    const Keys keys = KeysOf(step.action);
    // Mutations pick a slot by its position, so another order would change the scenario that a seed gives.
    for (const Key& key : std::views::reverse(keys)) AddSlot(key, slots);
    auto* submit = std::get_if<Submit>(&step.action);
    if (submit == nullptr) continue;
    std::optional<Gang>& gang = submit->pod.gang;
    if (gang && gang->timeout) slots.push_back({&*gang->timeout, true});
  }
  for (FaultSpec& fault : scenario.faults) {
    if (fault.delay > 0s)
      slots.push_back({&fault.delay, fault.effect == Effect::kDelay || fault.point == FailPoint::kNodeFlap});
    if (fault.from > 0s && !fault.until) slots.push_back({&fault.from});
    if (fault.after) slots.push_back({&fault.after->delay});
  }
  return slots;
}

}  // namespace ykchaos
