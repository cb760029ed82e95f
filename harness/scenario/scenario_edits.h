// What the code that rewrites scenarios shares.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "core/base/small_function.h"
#include "harness/scenario/scenario.h"

namespace ykchaos {

// The actions of one kind, in the order of the steps.
template <typename Action, typename AnyScenario>
auto ActionsOf(AnyScenario& scenario) {
  std::vector<decltype(std::get_if<Action>(&scenario.steps[0].action))> actions;
  for (auto& step : scenario.steps) {
    if (auto* action = std::get_if<Action>(&step.action)) actions.push_back(action);
  }
  return actions;
}

// Placeholders are left out.
int CountPods(const Scenario& scenario);
std::vector<std::string> NodeNames(const Scenario& scenario);
// The groups of `nodes`, and then those that steps add.
std::vector<NodeGroup*> EditableNodeGroups(Scenario& scenario);

// The first config, and then those of the reloads.
std::vector<std::shared_ptr<const QueueConfig>*> ConfigsOf(Scenario& scenario);
// Configs are shared between scenarios, so this edits a copy and puts it in place.
void EditPartition(std::shared_ptr<const QueueConfig>& config, const std::function<void(PartitionConfig&)>& edit);

// Gives each step that comes at a rate the time that it has with this seed.
void FixArrivals(Scenario& scenario, std::uint64_t seed);

bool HasValidConfigs(Scenario& scenario, const QueueConfig* known_valid);

// After edits, makes the scenario what the reader would give for its text: steps in time order, one definition of each
// gang, and the first node in place of one that has gone. False if that cannot be done.
bool MakeConsistent(Scenario& scenario);

}  // namespace ykchaos
