#include "harness/operator/audit/anonymizer.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "harness/scenario/scenario_edits.h"
#include "harness/yunikorn/config/config_remarks.h"

namespace ykchaos {
namespace {

class Aliases {
 public:
  explicit Aliases(std::string stem, std::set<std::string> kept = {})
      : stem_(std::move(stem)), kept_(std::move(kept)) {}

  void Replace(std::string& name) {
    if (name.empty() || kept_.contains(name)) return;
    name = aliases_.try_emplace(name, stem_ + std::to_string(aliases_.size() + 1)).first->second;
  }

 private:
  std::string stem_;
  std::set<std::string> kept_;
  std::map<std::string, std::string> aliases_;
};

class Anonymizer {
 public:
  explicit Anonymizer(Scenario& scenario) : scenario_(scenario) {}

  void Run() {
    EditPartition(scenario_.queues, [&](PartitionConfig& partition) {
      RenameBelow(partition.root, "root", "root");
      std::erase_if(partition.node_sort_weights,
                    [](const auto& weight) { return weight.first != "vcore" && weight.first != "memory"; });
    });
    RenameNodes();
    for (Submit* submit : ActionsOf<Submit>(scenario_)) Rename(*submit);
    for (ChangeNode* change : ActionsOf<ChangeNode>(scenario_)) change->node = nodes_[change->node];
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
  // One name that starts another is a defect's trigger, so that is kept, and made nowhere else.
  void RenameBelow(QueueSpec& queue, const std::string& old_path, const std::string& path) {
    queues_[old_path] = path;
    std::erase_if(queue.quota.properties,
                  [](const auto& property) { return !RemarkOnProperty(property.first, property.second).empty(); });
    for (Limit& limit : queue.limits) {
      limit.label.clear();
      for (std::string& user : limit.users) users_.Replace(user);
      for (std::string& group : limit.groups) users_.Replace(group);
    }
    std::ranges::sort(queue.children, {}, &QueueSpec::name);
    std::vector<std::pair<std::string, std::string>> prefixes;
    const std::size_t width = std::to_string(queue.children.size()).size();
    for (std::size_t i = 0; i < queue.children.size(); ++i) {
      QueueSpec& child = queue.children[i];
      while (!prefixes.empty() && !child.name.starts_with(prefixes.back().first)) prefixes.pop_back();
      std::string alias = fmt::format("{}{:0{}}", prefixes.empty() ? "q" : prefixes.back().second + "x", i + 1, width);
      prefixes.emplace_back(std::exchange(child.name, alias), alias);
      RenameBelow(child, old_path + "." + prefixes.back().first, fmt::format("{}.{}", path, alias));
    }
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
      Rename(group.node.labels, group.node.taints);
    }
  }

  template <typename TaintsOrTolerations>
  void Rename(Labels& labels, TaintsOrTolerations& taints) {
    for (const auto& [old_key, old_value] : std::exchange(labels, {})) {
      std::string key = old_key;
      std::string value = old_value;
      label_keys_.Replace(key);
      label_values_.Replace(value);
      labels[key] = value;
    }
    for (auto taint : std::exchange(taints, {})) {
      taints_.Replace(taint.key);
      taints.insert(taint);
    }
  }

  void Rename(Submit& submit) {
    PodSpec& pod = submit.pod;
    const bool is_named_as_its_app = pod.app == pod.name;
    apps_.Replace(pod.app);
    pod.name = is_named_as_its_app ? pod.app : fmt::format("{}-set{}", pod.app, ++submits_);
    pod.queue = pod.queue.empty() ? "" : queues_.try_emplace(Lower(pod.queue), "root.missing").first->second;
    users_.Replace(pod.submitter.user);
    for (std::string& group : pod.submitter.groups) users_.Replace(group);
    namespaces_.Replace(pod.submitter.name_space);
    if (!pod.node.empty()) pod.node = nodes_[pod.node];
    for (std::string& node : submit.running) node = nodes_[node];
    Rename(pod.selector, pod.tolerations);
    task_groups_.Replace(pod.task_group);
    if (!pod.gang) return;
    for (TaskGroup& group : pod.gang->groups) task_groups_.Replace(group.name);
  }

  Scenario& scenario_;
  std::map<std::string, std::string> queues_;
  std::map<std::string, std::string> nodes_;
  // Groups too, since a user with no groups is in the one of the same name.
  Aliases users_{"principal", {"*", "nobody"}};
  Aliases namespaces_{"namespace", {"default"}};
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
