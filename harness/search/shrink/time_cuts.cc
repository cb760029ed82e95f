#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "harness/scenario/scenario_edits.h"
#include "harness/search/shrink/cuts.h"
#include "harness/search/shrink/times.h"

namespace ykchaos {
namespace {

// Multiples of 5 s come first, even if they are later. A time that is shrunk as far as it goes only just fails, and may
// not fail on another target.
std::vector<Duration> RounderTimes(Duration time) {
  const Duration below = time / 5s * 5s;
  std::vector<Duration> times;
  for (const Duration rounder :
       std::initializer_list<Duration>{0s, 5s, below / 10s * 5s, below - 5s, below, below + 5s, 1s, time / 1s * 1s}) {
    const bool is_later_for_nothing = rounder > time && time % 5s == 0s;
    if (rounder >= 0s && rounder != time && !is_later_for_nothing && std::ranges::count(times, rounder) == 0)
      times.push_back(rounder);
  }
  return times;
}

void CloseGap(Scenario& scenario, Time from, Duration by) {
  for (Step& step : scenario.steps) {
    if (step.at >= from) step.at -= by;
  }
  for (FaultSpec& fault : scenario.faults) {
    if (fault.from >= from) fault.from -= by;
  }
}

// Only the waits of more than a minute: between steps, and for a pod, a node or a fault.
void ShortenLongWaits(Scenario& scenario, Duration to) {
  Time previous = 0s;
  for (const Step& step : scenario.steps) {
    if (step.after) continue;
    if (step.at - previous > kLongWait) CloseGap(scenario, step.at, step.at - previous - to);
    previous = step.at;
  }
  for (const TimeSlot& slot : TimesOf(scenario)) {
    const auto is_its_time = [&](const Step& step) { return &step.at == slot.time; };
    if (*slot.time > kLongWait && std::ranges::none_of(scenario.steps, is_its_time)) *slot.time = to;
  }
  if (scenario.settle > kLongWait) scenario.settle = to;
}

}  // namespace

// A failure that waits for a gang's timeout survives only if that gets shorter together with the wait.
void AddWaitCuts(Cuts& cuts) {
  for (const Duration wait : {10s, 20s, 45s}) {
    cuts.emplace_back([wait](Scenario& cut) { ShortenLongWaits(cut, wait); });
    cuts.emplace_back([wait](Scenario& cut) {
      for (Submit* submit : ActionsOf<Submit>(cut)) {
        std::optional<Gang>& gang = submit->pod.gang;
        if (gang && gang->Timeout() > kLongWait) gang->timeout = wait == 10s ? 5s : 10s;
      }
      ShortenLongWaits(cut, wait);
    });
  }
}

void AddTimeCuts(const Scenario& scenario, Cuts& cuts) {
  // Faults stop `settle` after the last step, and must not be cut short on a slower machine.
  cuts.emplace_back([](Scenario& cut) { cut.settle = cut.faults.empty() ? 0s : 20s; });
  Time previous = 0s;
  for (std::size_t index = 0; index < scenario.steps.size(); ++index) {
    const Step& step = scenario.steps[index];
    if (step.after) {
      cuts.emplace_back([index](Scenario& cut) { cut.steps[index].after.reset(); });
      cuts.emplace_back([index, cue = *step.after](Scenario& cut) {
        cut.steps[index].after = Cue{.call = cue.call, .delay = cue.delay};
      });
      continue;
    }
    const Duration spare = step.at - std::exchange(previous, step.at) - (index == 0 ? 0s : 5s);
    if (spare > 0s) cuts.emplace_back([at = step.at, spare](Scenario& cut) { CloseGap(cut, at, spare); });
  }
  Scenario copy = scenario;
  const std::vector<TimeSlot> slots = TimesOf(copy);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    for (const Duration rounder : RounderTimes(*slots[slot].time)) {
      if (rounder > 0s || !slots[slot].is_positive)
        cuts.emplace_back([=](Scenario& cut) { *TimesOf(cut)[slot].time = rounder; });
    }
  }
}

}  // namespace ykchaos
