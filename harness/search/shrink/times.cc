#include "harness/search/shrink/times.h"

#include <variant>

namespace ykchaos {

std::vector<TimeSlot> TimesOf(Scenario& scenario) {
  std::vector<TimeSlot> slots;
  for (Step& step : scenario.steps) {
    slots.push_back({&step.at});
    if (step.after) slots.push_back({&step.after->delay});
    if (auto* flap = std::get_if<Flap>(&step.action)) slots.push_back({&flap->down, true});
    if (auto* restart = std::get_if<Restart>(&step.action)) slots.push_back({&restart->down, true});
    if (auto* outage = std::get_if<Outage>(&step.action)) slots.push_back({&outage->down, true});
    auto* submit = std::get_if<Submit>(&step.action);
    if (submit == nullptr) continue;
    PodSpec& pod = submit->pod;
    if (pod.grace > 0s) slots.push_back({&pod.grace});
    if (pod.duration) slots.push_back({&*pod.duration, true});
    if (pod.gang && pod.gang->timeout) slots.push_back({&*pod.gang->timeout, true});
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
