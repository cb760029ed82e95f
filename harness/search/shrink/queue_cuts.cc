#include <algorithm>
#include <functional>
#include <limits>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "harness/scenario/scenario_edits.h"
#include "harness/search/shrink/cuts.h"

namespace ykchaos {
namespace {

using QueueEdit = std::function<void(QueueSpec&)>;

// Without it every run on the real binary takes half a minute more.
constexpr std::string_view kDelayProperty = "preemption.delay";
constexpr std::size_t kEveryConfig = std::numeric_limits<std::size_t>::max();

void EditConfigs(Scenario& scenario, std::size_t which, const std::function<void(PartitionConfig&)>& edit) {
  const auto configs = ConfigsOf(scenario);
  for (std::size_t i = 0; i < configs.size(); ++i) {
    if (which == kEveryConfig || which == i) EditPartition(*configs[i], edit);
  }
}

void EditQueue(Scenario& scenario, std::size_t which, const std::string& path, const QueueEdit& edit) {
  EditConfigs(scenario, which, [&](PartitionConfig& partition) {
    ForEachQueue(partition.root, [&](QueueSpec& queue, const std::string& other) {
      if (other == path) edit(queue);
    });
  });
}

bool IsAtOrBelow(const std::string& queue, const std::string& path) {
  return (Lower(queue) + ".").starts_with(path + ".");
}

// With `keep_children` they move up into its place.
void RemoveQueue(Scenario& scenario, const std::string& path, bool keep_children) {
  const std::size_t dot = path.rfind('.');
  EditQueue(scenario, kEveryConfig, path.substr(0, dot), [&](QueueSpec& parent) {
    std::vector<QueueSpec> kept;
    for (const QueueSpec& child : parent.children) {
      if (Lower(child.name) != path.substr(dot + 1)) {
        kept.push_back(child);
      } else if (keep_children) {
        kept.insert(kept.end(), child.children.begin(), child.children.end());
      }
    }
    parent.children = std::move(kept);
  });
}

void AddShapeCuts(const Scenario& scenario, const QueueSpec& queue, const std::string& path, Cuts& cuts) {
  const bool is_used = std::ranges::any_of(ActionsOf<Submit>(scenario),
                                           [&](const Submit* submit) { return IsAtOrBelow(submit->pod.queue, path); });
  const auto add_removal = [&](bool keep_children, const std::string& successor) {
    cuts.emplace_back([=](Scenario& cut) {
      RemoveQueue(cut, path, keep_children);
      for (Submit* submit : ActionsOf<Submit>(cut)) {
        std::string& named = submit->pod.queue;
        if (IsAtOrBelow(named, path)) named.replace(0, keep_children ? path.size() : named.size(), successor);
      }
    });
  };
  if (!is_used) {
    add_removal(false, "");
    return;
  }
  if (!queue.children.empty()) add_removal(true, path.substr(0, path.rfind('.')));
  constexpr int kMostSuccessors = 4;
  int successors = 0;
  for (const std::string& leaf : ConfiguredLeaves(*scenario.queues->DefaultPartition())) {
    if (!IsAtOrBelow(leaf, path) && ++successors <= kMostSuccessors) add_removal(false, leaf);
  }
}

void AddSettingCuts(const QueueSpec& queue, const std::string& path, std::size_t which, Cuts& cuts) {
  const auto add = [&](bool is_set, const QueueEdit& edit) {
    if (is_set) cuts.emplace_back([=](Scenario& cut) { EditQueue(cut, which, path, edit); });
  };
  add(!queue.limits.empty(), [](QueueSpec& cut) { cut.limits.clear(); });
  add(queue.limits.size() > 1, [](QueueSpec& cut) { cut.limits.resize(std::min<std::size_t>(cut.limits.size(), 1)); });
  add(queue.limits.size() > 1, [](QueueSpec& cut) {
    if (!cut.limits.empty()) cut.limits.erase(cut.limits.begin());
  });
  add(!queue.admin_acl.empty(), [](QueueSpec& cut) { cut.admin_acl.clear(); });
  for (const auto part : {&QueueSpec::quota, &QueueSpec::child_template}) {
    const QueueQuota& quota = queue.*part;
    add(!quota.guaranteed.empty(), [part](QueueSpec& cut) { (cut.*part).guaranteed = {}; });
    add(!quota.max.empty(), [part](QueueSpec& cut) { (cut.*part).max = {}; });
    add(quota.max_applications > 0, [part](QueueSpec& cut) { (cut.*part).max_applications = 0; });
    for (const auto& property : quota.properties) {
      const bool saves_time =
          property.first == kDelayProperty && (path == "root" || part == &QueueSpec::child_template);
      add(!saves_time, [part, key = property.first](QueueSpec& cut) { (cut.*part).properties.erase(key); });
    }
  }
}

void AddPartitionCuts(const Scenario& scenario, Cuts& cuts) {
  const auto add = [&](bool is_set, void (*edit)(PartitionConfig&)) {
    if (is_set) cuts.emplace_back([edit](Scenario& cut) { EditConfigs(cut, kEveryConfig, edit); });
  };
  const PartitionConfig& first = *scenario.queues->DefaultPartition();
  add(!first.placement_rules.empty(), [](PartitionConfig& cut) { cut.placement_rules.clear(); });
  add(first.placement_rules.size() > 1, [](PartitionConfig& cut) {
    if (!cut.placement_rules.empty()) cut.placement_rules.pop_back();
  });
  add(first.placement_rules.size() > 1, [](PartitionConfig& cut) {
    if (!cut.placement_rules.empty()) cut.placement_rules.erase(cut.placement_rules.begin());
  });
  add(true, [](PartitionConfig& cut) {
    ForEachQueue(cut.root,
                 [](QueueSpec& queue, const std::string& path) { queue.submit_acl = path == "root" ? "*" : ""; });
  });
  add(!first.preemption_enabled, [](PartitionConfig& cut) { cut.preemption_enabled = true; });
  add(first.quota_preemption_enabled, [](PartitionConfig& cut) { cut.quota_preemption_enabled = false; });
  add(!first.node_sort_type.empty() || !first.node_sort_weights.empty(), [](PartitionConfig& cut) {
    cut.node_sort_type.clear();
    cut.node_sort_weights.clear();
  });
  if (scenario.queues->partitions.size() > 1) {
    cuts.emplace_back([](Scenario& cut) {
      cut.queues = std::make_shared<const QueueConfig>(QueueConfig{{*cut.queues->DefaultPartition()}});
    });
  }
}

}  // namespace

void AddQueueCuts(const Scenario& scenario, Cuts& cuts) {
  std::vector<const QueueConfig*> configs = {scenario.queues.get()};
  for (std::size_t step = 0; step < scenario.steps.size(); ++step) {
    const auto* reload = std::get_if<Reload>(&scenario.steps[step].action);
    if (reload == nullptr) continue;
    configs.push_back(reload->queues.get());
    cuts.emplace_back([step, config = reload->queues](Scenario& cut) {
      cut.queues = config;
      cut.steps.erase(cut.steps.begin() + static_cast<std::ptrdiff_t>(step));
    });
  }
  std::set<std::string> seen = {"root"};
  for (std::size_t which = 0; which < configs.size(); ++which) {
    ForEachQueue(configs[which]->DefaultPartition()->root, [&](const QueueSpec& queue, const std::string& path) {
      if (seen.insert(path).second) AddShapeCuts(scenario, queue, path, cuts);
      // A setting that goes from one config alone would make the reload change more.
      if (which == 0 && configs.size() > 1) AddSettingCuts(queue, path, kEveryConfig, cuts);
      AddSettingCuts(queue, path, which, cuts);
    });
  }
  AddPartitionCuts(scenario, cuts);
}

}  // namespace ykchaos
