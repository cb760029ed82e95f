#include "harness/scenario/scenario_edits.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

#include "core/model/config_validation.h"
#include "harness/scenario/step_keys.h"
#include "harness/scenario/submit_reader.h"

namespace ykchaos {
namespace {

// Puts the first node in place of each one that the scenario no longer has. False if it has no node at all.
bool ReplaceLostNodes(Scenario& scenario) {
  std::vector<std::string*> references;
  for (Step& step : scenario.steps) {
    for (std::string* name : NodeNamesIn(KeysOf(step.action))) references.push_back(name);
  }
  if (references.empty()) return true;
  const std::vector<std::string> names = NodeNames(scenario);
  if (names.empty()) return false;
  const std::set<std::string_view> known(names.begin(), names.end());
  for (std::string* reference : references) {
    if (!known.contains(*reference)) *reference = names.front();
  }
  return true;
}

bool HasEverySubmitReferredTo(Scenario& scenario) {
  const std::vector<Submit*> submits = ActionsOf<Submit>(scenario);
  std::set<std::string_view> missing;
  for (Submit* submit : submits) {
    for (const std::string* name : submit->References()) missing.insert(*name);
  }
  for (const Submit* submit : submits) missing.erase(submit->pod.name);
  return missing.empty();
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

void FixArrivals(Scenario& scenario, std::uint64_t seed) {
  for (Step& step : scenario.steps) {
    step.at = step.DueAt(Draws(seed));
    step.arrival = {};
  }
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
    if (pod.foreign || pod.daemon || pod.app.ends_with(kOwnApplicationSuffix)) pod.gang.reset();
    if (pod.gang) {
      std::erase_if(pod.gang->groups, [&](const TaskGroup& group) { return group.name != pod.task_group; });
    } else {
      pod.task_group.clear();
    }
    pod.is_static = pod.is_static && pod.foreign && !pod.daemon;
    if ((pod.foreign || pod.daemon) && pod.node.empty() && (submit->running.empty() || pod.recreate)) return false;
    if (!submit->running.empty()) submit->running.resize(submit->count, submit->running[0]);
    pod.bound = pod.bound && !pod.node.empty() && !pod.foreign;
    if (!pod.recreate) pod.controller = Controller::kStatefulSet;
    if (!submit->IsJob()) submit->job = {};
    // To a Job, no `completions` means that one success is enough.
    if (submit->completions <= submit->count)
      submit->completions = submit->IsJob() && submit->completions > 0 ? submit->count : 0;
    if (submit->series.empty() && (submit->replaces || submit->start_within)) return false;
  }
  for (const ResizePods* resize : ActionsOf<ResizePods>(scenario)) {
    if (resize->request.empty() || resize->request.PositiveTypes() != resize->request.types()) return false;
  }
  for (const EditNode* edit : ActionsOf<EditNode>(scenario)) {
    if (edit->capacity.empty() && !edit->labels && !edit->taints) return false;
  }
  ShareTaskGroups(scenario.steps);
  return HasEverySubmitReferredTo(scenario) && ReplaceLostNodes(scenario);
}

}  // namespace ykchaos
