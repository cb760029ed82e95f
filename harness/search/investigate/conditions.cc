#include "harness/search/investigate/conditions.h"

#include <algorithm>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "core/base/yaml_writer.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/step_keys.h"

namespace ykchaos {
namespace {

using Conditions = std::vector<Condition>;

// As a scenario file has them, without the braces: "node: node-0, down: 5s".
std::string KeysText(const Keys& keys, const Keys& usual) {
  YamlWriter out;
  out.Map("", YamlWriter::Style::kOneLine, [&] {
    for (std::size_t i = 0; i < keys.size(); ++i) WriteKey(out, keys[i], usual[i]);
  });
  const std::string text = out.Text();
  return text.substr(1, text.rfind('}') - 1);
}

std::string CueText(const Cue& cue) {
  return fmt::format("{}after the scheduler's {} of {}", cue.delay > 0s ? FormatDuration(cue.delay) + " " : "",
                     kFailPoints[cue.call], cue.pods == "*" ? "any pod" : cue.pods);
}

// One setting of a queue config.
struct QueueSetting {
  std::string value;
  std::function<void(PartitionConfig&)> remove;
};
// By a name such as "the max of root.a".
using QueueSettings = std::map<std::string, QueueSetting>;

std::function<void(PartitionConfig&)> OnQueue(const std::string& path, const std::function<void(QueueSpec&)>& edit) {
  return [=](PartitionConfig& partition) {
    ForEachQueue(partition.root, [&](QueueSpec& queue, const std::string& other) {
      if (other == path) edit(queue);
    });
  };
}

void AddSettingsOf(const QueueSpec& queue, const std::string& path, const ResourceTypes& types, QueueSettings& all) {
  for (const auto part : {&QueueSpec::quota, &QueueSpec::child_template}) {
    const QueueQuota& quota = queue.*part;
    const auto add = [&](bool is_set, const std::string& name, const std::string& value, const auto& reset) {
      const std::string key =
          fmt::format("the {} of {}{}", name, path, part == &QueueSpec::quota ? "" : "'s child template");
      if (is_set) all[key] = {value, OnQueue(path, [=](QueueSpec& edited) { reset(edited.*part); })};
    };
    add(!quota.guaranteed.empty(), "guarantee", types.Describe(quota.guaranteed),
        [](QueueQuota& of) { of.guaranteed = {}; });
    add(!quota.max.empty(), "max", types.Describe(quota.max), [](QueueQuota& of) { of.max = {}; });
    add(quota.max_applications > 0, "maxapplications", std::to_string(quota.max_applications),
        [](QueueQuota& of) { of.max_applications = 0; });
    for (const auto& [key, value] : quota.properties) {
      // Root's delay is there only to make the run short.
      add(path != "root" || key != "preemption.delay", key, value, [key](QueueQuota& of) { of.properties.erase(key); });
    }
  }
  std::vector<std::string> limits;
  limits.reserve(queue.limits.size());
  for (const Limit& limit : queue.limits) {
    limits.push_back(fmt::format(
        "{} for {}", limit.max.empty() ? Plural(limit.max_applications, "application") : types.Describe(limit.max),
        Join(limit.users.empty() ? limit.groups : limit.users)));
  }
  if (!limits.empty())
    all["the limits of " + path] = {Join(limits, "; "),
                                    OnQueue(path, [](QueueSpec& edited) { edited.limits.clear(); })};
}

QueueSettings SettingsOf(const QueueConfig& config, const ResourceTypes& types) {
  QueueSettings all;
  const PartitionConfig* partition = config.DefaultPartition();
  if (partition == nullptr) return all;
  ForEachQueue(partition->root,
               [&](const QueueSpec& queue, const std::string& path) { AddSettingsOf(queue, path, types, all); });
  std::vector<std::string> rules;
  rules.reserve(partition->placement_rules.size());
  for (const PlacementRule& rule : partition->placement_rules) rules.push_back(rule.name);
  if (!rules.empty())
    all["the placement rules"] = {Join(rules), [](PartitionConfig& of) { of.placement_rules.clear(); }};
  if (partition->quota_preemption_enabled)
    all["quota preemption"] = {"on", [](PartitionConfig& of) { of.quota_preemption_enabled = false; }};
  if (!partition->node_sort_type.empty())
    all["the node sort policy"] = {partition->node_sort_type, [](PartitionConfig& of) { of.node_sort_type.clear(); }};
  return all;
}

std::set<std::string> PartsOfConfig(const QueueConfig& config) {
  std::set<std::string> parts;
  for (const PartitionConfig& partition : config.partitions) parts.insert("the partition " + partition.name);
  if (const PartitionConfig* partition = config.DefaultPartition())
    ForEachQueue(partition->root, [&](const QueueSpec& /*queue*/, const std::string& path) { parts.insert(path); });
  return parts;
}

// "sets the max of root.a to cpu 2, adds root.a.b".
std::string ChangesText(const QueueConfig& before, const QueueConfig& after, const ResourceTypes& types) {
  std::vector<std::string> changes;
  std::set<std::string> old_parts = PartsOfConfig(before);
  for (const std::string& part : PartsOfConfig(after)) {
    if (old_parts.erase(part) == 0) changes.push_back("adds " + part);
  }
  for (const std::string& part : old_parts) changes.push_back("removes " + part);
  QueueSettings old_settings = SettingsOf(before, types);
  for (const auto& [name, setting] : SettingsOf(after, types)) {
    const auto old = old_settings.extract(name);
    if (old.empty() || old.mapped().value != setting.value)
      changes.push_back(fmt::format("sets {} to {}", name, setting.value));
  }
  for (const auto& [name, setting] : old_settings) changes.push_back("removes " + name);
  return JoinSome(changes, 4);
}

void AddSteps(const Scenario& scenario, Conditions& conditions) {
  const QueueConfig* in_force = scenario.queues.get();
  for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
    const Step& step = scenario.steps[i];
    std::string what(KindOfStep(step.action).name);
    std::string detail;
    if (const auto* submit = std::get_if<Submit>(&step.action)) {
      what += " of " + submit->pod.name;
      detail = fmt::format("{} of {}{}{}", Plural(submit->count, "pod"), scenario.types.Describe(submit->pod.request),
                           submit->pod.queue.empty() ? "" : " in ", submit->pod.queue);
    } else if (const auto* reload = std::get_if<Reload>(&step.action)) {
      detail = ChangesText(*std::exchange(in_force, reload->queues.get()), *reload->queues, scenario.types);
    } else {
      detail = KeysText(KeysOf(step.action), UsualKeysOf(step.action));
    }
    conditions.push_back(
        {.text = fmt::format("the {} {}{}", what, step.after ? CueText(*step.after) : "at " + FormatDuration(step.at),
                             detail.empty() ? "" : " (" + detail + ")"),
         .remove = [i](Scenario& edited) { edited.steps.erase(edited.steps.begin() + static_cast<std::ptrdiff_t>(i)); },
         .step = i});
  }
  for (std::size_t i = 0; i < scenario.faults.size(); ++i) {
    conditions.push_back(
        {.text = fmt::format("the fault {} on {}", scenario.faults[i].Describe(), scenario.faults[i].objects),
         .remove =
             [i](Scenario& edited) { edited.faults.erase(edited.faults.begin() + static_cast<std::ptrdiff_t>(i)); },
         .fault = i});
  }
}

Resources Scaled(Resources amounts, std::int64_t times, std::int64_t parts) {
  for (const ResourceType type : amounts.PositiveTypes()) {
    if (type != kPods && amounts[type] < std::numeric_limits<std::int64_t>::max() / times)
      amounts.Set(type, amounts[type] * times / parts);
  }
  return amounts;
}

void AddPodTraits(const Scenario& scenario, std::size_t step, Conditions& conditions) {
  const StepAction& action = scenario.steps[step].action;
  const auto& submit = std::get<Submit>(action);
  const PodSpec& pod = submit.pod;
  const auto add = [&](bool is_set, const std::string& trait, const std::function<void(Submit&)>& edit) {
    if (!is_set) return;
    conditions.push_back({fmt::format("{}'s {}", pod.name, trait),
                          [=](Scenario& edited) { edit(std::get<Submit>(edited.steps[step].action)); }});
  };
  const Keys keys = KeysOf(action);
  const Keys usual = UsualKeysOf(action);
  for (std::size_t row = 0; row < keys.size(); ++row) {
    if (keys[row].presence != Key::kOptional || keys[row].shrinking == Key::kSpecial || IsUsual(keys[row], usual[row]))
      continue;
    add(true, KeysText({keys[row]}, {usual[row]}),
        [row, key = usual[row]](Submit& of) { ResetKey(KeysOf(of)[row], key); });
  }
  add(pod.app != pod.name, "place in the application " + pod.app, [](Submit& of) { of.pod.app = of.pod.name; });
  add(submit.count > 1 && submit.running.empty(), "number of pods (tried with one fewer)",
      [](Submit& of) { --of.count; });
  add(!pod.gang && Scaled(pod.request, 1, 2) != pod.request, "size (tried with twice as many pods, half as large)",
      [](Submit& of) {
        of.pod.request = Scaled(of.pod.request, 1, 2);
        of.count = std::min(of.count * 2, kMaxPods);
      });
  add(pod.gang.has_value(), "gang", [](Submit& of) { of.pod.gang.reset(); });
  add(pod.gang && pod.gang->style == GangStyle::kHard, "gang style Hard", [](Submit& of) {
    if (of.pod.gang) of.pod.gang->style = GangStyle::kSoft;
  });
}

void AddQueueSettings(const Scenario& scenario, Conditions& conditions) {
  for (const auto& [name, setting] : SettingsOf(*scenario.queues, scenario.types)) {
    conditions.push_back({fmt::format("{} ({})", name, setting.value), [remove = setting.remove](Scenario& edited) {
                            for (auto* config : ConfigsOf(edited)) EditPartition(*config, remove);
                          }});
  }
  for (const auto& [key, value] : scenario.queues->settings) {
    conditions.push_back({fmt::format("the setting {} ({})", key, value), [key](Scenario& edited) {
                            for (auto* config : ConfigsOf(edited)) {
                              auto changed = std::make_shared<QueueConfig>(**config);
                              changed->settings.erase(key);
                              *config = std::move(changed);
                            }
                          }});
  }
}

void AddNodeTraits(const Scenario& scenario, Conditions& conditions) {
  for (std::size_t i = 0; i < scenario.nodes.size(); ++i) {
    const NodeGroup& group = scenario.nodes[i];
    const auto add = [&](bool is_set, const std::string& trait, void (*edit)(NodeGroup&)) {
      if (is_set) conditions.push_back({trait, [=](Scenario& edited) { edit(edited.nodes[i]); }});
    };
    const std::string name = group.count == 1 ? group.NodeName(0) : group.node.name + "-*";
    add(true,
        fmt::format("the lack of room on {} ({}; tried with twice that)", name,
                    scenario.types.Describe(group.node.capacity)),
        [](NodeGroup& of) { of.node.capacity = Scaled(of.node.capacity, 2, 1); });
    add(group.count > 1, fmt::format("more than one node {}", name), [](NodeGroup& of) { of.count = 1; });
    add(!group.node.taints.empty(), "the taints of " + name, [](NodeGroup& of) { of.node.taints.clear(); });
  }
}

}  // namespace

std::vector<Condition> ConditionsOf(const Scenario& scenario) {
  Conditions conditions;
  AddSteps(scenario, conditions);
  for (std::size_t step = 0; step < scenario.steps.size(); ++step) {
    if (std::holds_alternative<Submit>(scenario.steps[step].action)) AddPodTraits(scenario, step, conditions);
  }
  AddQueueSettings(scenario, conditions);
  AddNodeTraits(scenario, conditions);
  return conditions;
}

std::optional<Scenario> Without(const Condition& condition, const Scenario& scenario) {
  Scenario edited = scenario;
  condition.remove(edited);
  if (!MakeConsistent(edited) || !HasValidConfigs(edited, scenario.queues.get())) return std::nullopt;
  return edited;
}

}  // namespace ykchaos
