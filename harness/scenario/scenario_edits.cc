#include "harness/scenario/scenario_edits.h"

#include <algorithm>
#include <utility>

#include "core/model/config_validation.h"
#include "harness/scenario/submit_reader.h"

namespace ykchaos {
namespace {

std::string* NodeNamedBy(Step& step) {
  if (auto* submit = std::get_if<Submit>(&step.action)) return &submit->pod.node;
  if (auto* change = std::get_if<ChangeNode>(&step.action)) return &change->node;
  auto* flap = std::get_if<Flap>(&step.action);
  return flap == nullptr ? nullptr : &flap->node;
}

bool MendNodeNames(Scenario& scenario) {
  std::vector<std::string> names;
  for (Step& step : scenario.steps) {
    std::string* named = NodeNamedBy(step);
    if (named == nullptr || named->empty()) continue;
    if (names.empty()) names = NodeNames(scenario);
    if (names.empty()) return false;
    if (std::ranges::count(names, *named) == 0) *named = names.front();
  }
  return true;
}

}  // namespace

int CountPods(const Scenario& scenario) {
  int pods = 0;
  for (const Submit* submit : ActionsOf<Submit>(scenario)) pods += submit->count;
  return pods;
}

std::vector<std::string> NodeNames(const Scenario& scenario) {
  std::vector<std::string> names;
  for (const NodeGroup* group : scenario.AllNodeGroups()) {
    for (int i = 0; i < group->count; ++i) names.push_back(group->NodeName(i));
  }
  return names;
}

std::vector<NodeGroup*> EditableNodeGroups(Scenario& scenario) {
  std::vector<NodeGroup*> groups;
  for (const NodeGroup* group : scenario.AllNodeGroups()) groups.push_back(const_cast<NodeGroup*>(group));
  return groups;
}

std::vector<std::shared_ptr<const QueueConfig>*> ConfigsOf(Scenario& scenario) {
  std::vector configs = {&scenario.queues};
  for (Reload* reload : ActionsOf<Reload>(scenario)) configs.push_back(&reload->queues);
  return configs;
}

void EditPartition(std::shared_ptr<const QueueConfig>& config, const std::function<void(PartitionConfig&)>& edit) {
  auto edited = std::make_shared<QueueConfig>(*config);
  edit(*edited->DefaultPartition());
  config = std::move(edited);
}

bool HasValidConfigs(Scenario& scenario, const QueueConfig* known_valid) {
  return std::ranges::all_of(ConfigsOf(scenario), [&](const auto* config) {
    return config->get() == known_valid || IsValidQueueConfig(**config, scenario.types);
  });
}

bool MakeConsistent(Scenario& scenario) {
  const auto order = [](const Step& step) { return step.after ? kNever : step.at; };
  if (!std::ranges::is_sorted(scenario.steps, {}, order)) std::ranges::stable_sort(scenario.steps, {}, order);
  for (Submit* submit : ActionsOf<Submit>(scenario)) {
    PodSpec& pod = submit->pod;
    if (pod.foreign || pod.daemon) pod.gang.reset();
    if (pod.gang) {
      std::erase_if(pod.gang->groups, [&](const TaskGroup& group) { return group.name != pod.task_group; });
    } else {
      pod.task_group.clear();
    }
    pod.is_static = pod.is_static && pod.foreign && !pod.daemon;
    if ((pod.foreign || pod.daemon) && pod.node.empty()) return false;
  }
  ShareTaskGroups(scenario.steps);
  return MendNodeNames(scenario);
}

}  // namespace ykchaos
