#include "harness/search/campaign/ingredients.h"

#include <algorithm>
#include <string_view>
#include <utility>
#include <variant>

#include "harness/scenario/step_keys.h"

namespace ykchaos {
namespace {

class Ingredients {
 public:
  // Several ways of writing one thing are one ingredient, or else one cause would make several findings.
  void Add(std::string_view name, bool is_there = true) {
    if (!is_there) return;
    for (const std::string_view way : {"delete", "finish", "duration", "drain"}) {
      if (name == way) name = "pod-end";
    }
    if (name == "uncordon") name = "cordon";
    if (name == "removeNode" || name == "flap" || name == "node.flap") name = "node-loss";
    if (name == "priority.offset" || name == "priority.policy") name = "priority";
    if (name == "preemption.policy") name = "fence";
    if (name.starts_with("application.sort.")) name = "sorting";
    std::string plain(name);
    std::ranges::replace(plain, '.', '-');
    names.insert(std::move(plain));
  }

  void AddConfig(const QueueConfig& config) {
    const PartitionConfig& partition = *config.DefaultPartition();
    Add("settings", !config.settings.empty());
    Add("partitions", config.partitions.size() > 1);
    Add("placement", !partition.placement_rules.empty());
    Add("quota", partition.quota_preemption_enabled);
    Add("sorting", !partition.node_sort_type.empty() || !partition.node_sort_weights.empty());
    ForEachQueue(partition.root, [&](const QueueSpec& queue, const std::string& /*path*/) {
      Add("limits", !queue.limits.empty());
      Add("acl", !queue.admin_acl.empty() || (!queue.submit_acl.empty() && queue.submit_acl != "*"));
      for (const QueueQuota* quota : {&queue.quota, &queue.child_template}) {
        Add("max", !quota->max.empty());
        Add("maxapplications", quota->max_applications > 0);
        // Nearly every scenario sets a delay, only to save time.
        for (const auto& [key, value] : quota->properties) Add(key, !key.ends_with("preemption.delay"));
      }
    });
  }

  void AddStep(const StepAction& action) {
    if (const auto* reload = std::get_if<Reload>(&action)) AddConfig(*reload->queues);
    const auto* submit = std::get_if<Submit>(&action);
    if (submit == nullptr) {
      Add(KindOfStep(action).name);
      return;
    }
    Add("gang", submit->pod.gang.has_value());
    Add("namespaceQuota", submit->pod.submitter.quota != NamespaceQuota());
    const Keys keys = KeysOf(action);
    const Keys usual = UsualKeysOf(action);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const Key& key = keys[i];
      // A pod is mostly tied to a node only so that the failure is certain.
      if (key.presence == Key::kOptional && key.shrinking != Key::kSpecial && key.name != "node" &&
          key.name != "groups")
        Add(key.name, !IsUsual(key, usual[i]));
    }
  }

  std::set<std::string> names;
};

}  // namespace

std::set<std::string> IngredientsOf(const Scenario& scenario, const Trial& trial) {
  Ingredients ingredients;
  ingredients.Add("victims", trial.marked_victims);
  ingredients.AddConfig(*scenario.queues);
  for (const Step& step : scenario.steps) ingredients.AddStep(step.action);
  for (const FaultSpec& fault : scenario.faults) {
    const std::string name(InfoOf(fault.point).name);
    ingredients.Add(fault.point == FailPoint::kNodeFlap ? name : name + "-fault");
  }
  return std::move(ingredients.names);
}

}  // namespace ykchaos
