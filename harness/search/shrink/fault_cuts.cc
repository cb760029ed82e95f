#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "harness/search/shrink/cuts.h"

namespace ykchaos {
namespace {

// Turns each time that a fault fired in the failing run into a fault or a flap that is certain to happen just then.
void AddSingleHits(const Scenario& scenario, std::size_t index, const History& history, Cuts& cuts) {
  constexpr int kMostHits = 24;
  const FaultSpec& fault = scenario.faults[index];
  const std::string description = fault.Describe();
  int hits = 0;
  for (const Event& event : history.events) {
    if (event.kind != EventKind::kFaultFired || history.notes[event.other] != description) continue;
    if (++hits > kMostHits) return;
    const std::string object = event.pod ? history.roster.Name(event.pod) : history.roster.Name(event.node);
    const Time at = std::chrono::floor<std::chrono::milliseconds>(event.at);
    if (fault.point == FailPoint::kNodeFlap) {
      cuts.emplace_back([=, down = fault.delay](Scenario& cut) {
        cut.faults.erase(cut.faults.begin() + static_cast<std::ptrdiff_t>(index));
        cut.steps.push_back({at, Flap{object, down}});
      });
      continue;
    }
    cuts.emplace_back([=](Scenario& cut) {
      FaultSpec& single = cut.faults[index];
      single.objects = object;
      single.probability = 1;
      single.times = 1;
      single.from = at;
    });
  }
}

}  // namespace

void AddFaultCuts(const Scenario& scenario, const Target& target, FixSet fixes, Cuts& cuts) {
  std::optional<Recording> recording;
  for (std::size_t index = 0; index < scenario.faults.size(); ++index) {
    const FaultSpec& before = scenario.faults[index];
    const auto add = [&](auto edit) { cuts.emplace_back([index, edit](Scenario& cut) { edit(cut.faults[index]); }); };
    if (before.probability < 1 || before.times != 1U || before.point == FailPoint::kNodeFlap) {
      for (const std::uint32_t times : {1, 2, 3, 10}) {
        add([times](FaultSpec& fault) {
          fault.probability = 1;
          fault.times = times;
        });
      }
      add([](FaultSpec& fault) { fault.probability = 1; });
      if (!recording) recording = target.Play(scenario, scenario.seed, fixes);
      AddSingleHits(scenario, index, recording->history, cuts);
    }
    add([](FaultSpec& fault) { fault.objects = "*"; });
    add([](FaultSpec& fault) { fault.after.reset(); });
    add([](FaultSpec& fault) { fault.until.reset(); });
    add([](FaultSpec& fault) {
      fault.status = kDefaultFaultStatus;
      fault.retry_after.reset();
    });
    if (InfoOf(before.point).takes_error) add([](FaultSpec& fault) { fault.effect = Effect::kError; });
  }
}

}  // namespace ykchaos
