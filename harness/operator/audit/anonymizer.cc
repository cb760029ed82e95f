#include "harness/operator/audit/anonymizer.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/model/names.h"
#include "harness/operator/audit/aliases.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/step_keys.h"
#include "harness/yunikorn/config/config_remarks.h"

namespace ykchaos {
namespace {

using NameVisitor = std::function<void(std::string&)>;

void VisitParts(std::string& text, char separator, const NameVisitor& visit) {
  std::vector<std::string> parts;
  for (const std::string_view part : Split(text, separator)) visit(parts.emplace_back(part));
  text = Join(parts, std::string(1, separator));
}

void VisitRule(PlacementRule& rule, const NameVisitor& visit) {
  const bool is_known_tag =
      Lower(rule.name) == "tag" && (Lower(rule.value) == "namespace" || Lower(rule.value) == "namespace.parentqueue");
  if (!is_known_tag) VisitParts(rule.value, '.', visit);
  std::ranges::for_each(rule.filter.users, visit);
  std::ranges::for_each(rule.filter.groups, visit);
  for (PlacementRule& parent : rule.parent) VisitRule(parent, visit);
}

void VisitQueue(QueueSpec& queue, const NameVisitor& visit) {
  visit(queue.name);
  for (std::string* acl : {&queue.submit_acl, &queue.admin_acl})
    VisitParts(*acl, ' ', [&](std::string& list) { VisitParts(list, ',', visit); });
  for (Limit& limit : queue.limits) {
    std::ranges::for_each(limit.users, visit);
    std::ranges::for_each(limit.groups, visit);
  }
  for (QueueSpec& child : queue.children) VisitQueue(child, visit);
}

// Every name of a queue, a user, a group or a namespace.
void VisitPlacementNames(Scenario& scenario, const NameVisitor& visit) {
  EditPartition(scenario.queues, [&](PartitionConfig& partition) {
    VisitQueue(partition.root, visit);
    for (PlacementRule& rule : partition.placement_rules) VisitRule(rule, visit);
  });
  for (Submit* submit : ActionsOf<Submit>(scenario)) {
    VisitParts(submit->pod.queue, '.', visit);
    Submitter& submitter = submit->pod.submitter;
    visit(submitter.user);
    std::ranges::for_each(submitter.groups, visit);
    visit(submitter.name_space);
  }
}

// Text that the scheduler does not read could hold any secret, and dropping it changes no run.
void DropFreeText(PartitionConfig& partition) {
  ForEachQueue(partition.root, [](QueueSpec& queue, const std::string&) {
    for (Properties* properties : {&queue.quota.properties, &queue.child_template.properties})
      std::erase_if(*properties,
                    [](const auto& property) { return !RemarkOnProperty(property.first, property.second).empty(); });
    for (Limit& limit : queue.limits) limit.label.clear();
  });
  std::erase_if(partition.node_sort_weights,
                [](const auto& weight) { return weight.first != "vcore" && weight.first != "memory"; });
}

class Anonymizer {
 public:
  explicit Anonymizer(Scenario& scenario) : scenario_(scenario) {}

  void Run() {
    EditPartition(scenario_.queues, [&](PartitionConfig& partition) {
      DropFreeText(partition);
      for (PlacementRule& rule : partition.placement_rules) SpellOutPatterns(rule);
    });
    std::set<std::string> names;
    VisitPlacementNames(scenario_, [&](std::string& name) { names.insert(name); });
    const PlacementAliases placement(names);
    VisitPlacementNames(scenario_, [&](std::string& name) { placement.Replace(name); });
    RenameNodes();
    for (Submit* submit : ActionsOf<Submit>(scenario_)) Rename(*submit);
    for (Step& step : scenario_.steps) RenameByType(KeysOf(step.action));
    Aliases types("example.com/resource", {"vcore", "memory", "pods", "ephemeral-storage", "nvidia.com/gpu",
                                           "amd.com/gpu", "hugepages-1Gi", "hugepages-2Mi"});
    ResourceTypes renamed;
    for (ResourceType type = 0; type < scenario_.types.size(); ++type) {
      std::string name = scenario_.types.Name(type);
      types.Replace(name);
      renamed.Intern(name);
    }
    scenario_.types = renamed;
  }

 private:
  // A regular expression cannot be renamed, so it becomes the list of the scenario's names that it matches.
  void SpellOutPatterns(PlacementRule& rule) {
    for (std::vector<std::string>* list : {&rule.filter.users, &rule.filter.groups}) {
      if (list->size() != 1 || !IsFilterRegex(list->front())) continue;
      std::set<std::string> names;
      for (const Submit* submit : ActionsOf<Submit>(scenario_)) {
        const Submitter& submitter = submit->pod.submitter;
        const std::vector<std::string> own =
            list == &rule.filter.users ? std::vector{submitter.user} : submitter.EffectiveGroups();
        names.insert(own.begin(), own.end());
      }
      std::erase_if(names, [&](const std::string& name) { return !FilterAllows({.users = *list}, {.user = name}); });
      scenario_.notices.push_back(
          fmt::format("the filter '{}' of a placement rule is written as the list of the names that it matches now",
                      list->front()));
      // An empty filter would match everyone, so then the pattern stays, to be renamed to a name that nobody has.
      if (!names.empty()) list->assign(names.begin(), names.end());
    }
    for (PlacementRule& parent : rule.parent) SpellOutPatterns(parent);
  }

  // Ties between nodes go by name, so the order is kept.
  void RenameNodes() {
    std::ranges::sort(scenario_.nodes, {}, [](const NodeGroup& group) { return group.NodeName(0); });
    const std::size_t width = std::to_string(scenario_.nodes.size()).size();
    for (std::size_t i = 0; i < scenario_.nodes.size(); ++i) {
      NodeGroup& group = scenario_.nodes[i];
      const NodeGroup before = group;
      group.node.name = fmt::format("node{:0{}}", i + 1, width);
      for (int ordinal = 0; ordinal < group.count; ++ordinal)
        nodes_[before.NodeName(ordinal)] = group.NodeName(ordinal);
      RenameLabels(group.node.labels);
      RenameTaints(group.node.taints);
    }
  }

  void RenameValue(std::string& value) { label_values_.Replace(value); }
  void RenameValue(std::optional<std::string>& value) {
    if (value) label_values_.Replace(*value);
  }

  void RenameByType(const Keys& keys) {
    for (std::string* node : NodeNamesIn(keys)) *node = nodes_[*node];
    for (const Key& key : keys) {
      if (const auto* labels = std::get_if<field::LabelMap>(&key.field)) RenameLabels(*labels->value);
      if (const auto* tolerations = std::get_if<field::TolerationList>(&key.field)) RenameTaints(*tolerations->value);
    }
  }

  void RenameLabels(Labels& labels) {
    for (const auto& [old_key, old_value] : std::exchange(labels, {})) {
      std::string key = old_key;
      std::string value = old_value;
      label_keys_.Replace(key);
      label_values_.Replace(value);
      labels[key] = value;
    }
  }

  template <typename TaintsOrTolerations>
  void RenameTaints(TaintsOrTolerations& taints) {
    for (auto taint : std::exchange(taints, {})) {
      taints_.Replace(taint.key);
      RenameValue(taint.value);
      taints.insert(taint);
    }
  }

  void Rename(Submit& submit) {
    PodSpec& pod = submit.pod;
    const bool is_named_as_its_app = pod.app == pod.name;
    apps_.Replace(pod.app);
    pod.name = is_named_as_its_app ? pod.app : fmt::format("{}-set{}", pod.app, ++submits_);
    task_groups_.Replace(pod.task_group);
    if (!pod.gang) return;
    for (TaskGroup& group : pod.gang->groups) task_groups_.Replace(group.name);
  }

  Scenario& scenario_;
  std::map<std::string, std::string> nodes_;
  Aliases apps_{"app"};
  Aliases task_groups_{"group"};
  Aliases label_keys_{"label"};
  Aliases label_values_{"value"};
  Aliases taints_{"taint"};
  int submits_ = 0;
};

}  // namespace

void Anonymize(Scenario& scenario) { Anonymizer(scenario).Run(); }

}  // namespace ykchaos
