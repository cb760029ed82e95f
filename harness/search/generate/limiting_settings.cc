#include "harness/search/generate/limiting_settings.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <utility>

#include "harness/scenario/scenario_edits.h"

namespace ykchaos {

namespace {

// Each of these functions removes one kind of setting, and returns whether the scenario had it.
template <typename Lift>
bool LiftInQueues(Scenario& scenario, const Lift& lift) {
  bool was_set = false;
  for (auto* config : ConfigsOf(scenario)) {
    EditPartition(*config, [&](PartitionConfig& partition) {
      ForEachQueue(partition.root, [&](QueueSpec& queue, const std::string&) { was_set |= lift(queue); });
    });
  }
  return was_set;
}

bool LiftProperty(Scenario& scenario, const std::string& key, const std::string& value = "") {
  return LiftInQueues(scenario, [&](QueueSpec& queue) {
    return std::erase_if(queue.quota.properties, [&](const auto& property) {
             return property.first == key && (value.empty() || property.second == value);
           }) > 0;
  });
}

template <typename Value>
bool LiftInPods(Scenario& scenario, Value PodSpec::* setting) {
  const PodSpec usual;
  bool was_set = false;
  for (Submit* submit : ActionsOf<Submit>(scenario))
    was_set |= std::exchange(submit->pod.*setting, usual.*setting) != usual.*setting;
  return was_set;
}

constexpr std::array<bool (*)(Scenario&), kLimitingSettings> kLifts = {
    [](Scenario& scenario) { return LiftProperty(scenario, "preemption.policy", "fence"); },
    [](Scenario& scenario) { return LiftProperty(scenario, "preemption.policy", "disabled"); },
    [](Scenario& scenario) { return LiftProperty(scenario, "priority.policy"); },
    [](Scenario& scenario) { return LiftProperty(scenario, "priority.offset"); },
    [](Scenario& scenario) {
      return LiftInQueues(scenario, [](QueueSpec& queue) { return !std::exchange(queue.quota.max, {}).empty(); });
    },
    [](Scenario& scenario) {
      return LiftInQueues(scenario,
                          [](QueueSpec& queue) { return std::exchange(queue.quota.max_applications, 0) > 0; });
    },
    [](Scenario& scenario) {
      return LiftInQueues(scenario, [](QueueSpec& queue) { return !std::exchange(queue.limits, {}).empty(); });
    },
    [](Scenario& scenario) { return LiftInPods(scenario, &PodSpec::priority); },
    [](Scenario& scenario) { return LiftInPods(scenario, &PodSpec::may_preempt); },
    [](Scenario& scenario) { return LiftInPods(scenario, &PodSpec::preemptible); },
};

std::set<std::string> GroupsThatRun(const Target& model, const Scenario& scenario, std::uint64_t seed, FixSet fixes) {
  const Recording recording = model.Play(scenario, seed, fixes);
  std::set<std::string> groups;
  for (const PodId pod : recording.snapshot.cluster.pods.ids()) {
    if (recording.snapshot.cluster.pods[pod].HoldsRoom()) groups.insert(recording.history.roster.Spec(pod).name);
  }
  return groups;
}

}  // namespace

bool SettingDecides(const Target& model, std::size_t setting, const Scenario& scenario, FixSet fixes) {
  Scenario lifted = scenario;
  if (!kLifts.at(setting)(lifted)) return false;
  // On one seed the difference may be chance.
  return std::ranges::all_of(std::array{scenario.seed, scenario.seed + 1}, [&](std::uint64_t seed) {
    return GroupsThatRun(model, scenario, seed, fixes) != GroupsThatRun(model, lifted, seed, fixes);
  });
}

}  // namespace ykchaos
