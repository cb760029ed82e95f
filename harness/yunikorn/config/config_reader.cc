#include "harness/yunikorn/config/config_reader.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/go_scalars.h"
#include "core/base/text.h"
#include "core/model/config_validation.h"
#include "core/model/names.h"
#include "core/model/quantity.h"
#include "core/model/service_settings.h"
#include "harness/yunikorn/config/config_remarks.h"

namespace ykchaos {
namespace {

bool ReadFlag(const YamlValue& map, std::string_view key, bool fallback) {
  const std::optional<YamlValue> value = map.Find(key);
  return value ? GoBool(*value) : fallback;
}

std::uint64_t ReadMaxApplications(const YamlValue& map) {
  const std::optional<YamlValue> value = map.Find("maxapplications");
  return value ? GoUnsigned(*value) : 0;
}

PlacementRule ReadRule(const YamlValue& yaml) {
  yaml.AllowKeys({"name", "create", "value", "parent", "filter"});
  PlacementRule rule = {yaml.TextOr("name"), yaml.TextOr("value"), ReadFlag(yaml, "create", false)};
  rule.line = yaml.line();
  if (const auto parent = yaml.Find("parent")) rule.parent.push_back(ReadRule(*parent));
  if (const auto filter = yaml.Find("filter")) {
    filter->AllowKeys({"type", "users", "groups"});
    rule.filter.type = filter->TextOr("type");
    if (const auto users = filter->Find("users")) rule.filter.users = users->Texts();
    if (const auto groups = filter->Find("groups")) rule.filter.groups = groups->Texts();
  }
  return rule;
}

void ReadNodeSortPolicy(const YamlValue& yaml, PartitionConfig& partition) {
  constexpr std::array<std::string_view, 2> kTypes = {"fair", "binpacking"};
  yaml.AllowKeys({"type", "resourceweights"});
  partition.node_sort_type = yaml.TextOr("type");
  if (!partition.node_sort_type.empty() && std::ranges::count(kTypes, partition.node_sort_type) == 0) {
    yaml.Get("type").Fail(UnknownName("node sort type", partition.node_sort_type, kTypes));
  }
  for (const YamlValue& entry : yaml.EntriesOf("resourceweights")) {
    const double weight = entry.IsNull() ? 0 : GoFloat(entry);
    if (weight < 0) entry.Fail(fmt::format("the weight of {} is negative", entry.key()));
    // The validator lets these pass, and they would leave the nodes in no order.
    partition.node_sort_weights[std::string(entry.key())] = std::isfinite(weight) ? weight : 0;
  }
}

class ConfigReader {
 public:
  ConfigReader(ResourceTypes& types, QueueConfig& config) : types_(types), config_(config) {}

  PartitionConfig ReadPartition(const YamlValue& yaml) {
    yaml.AllowKeys({"name", "queues", "placementrules", "limits", "preemption", "nodesortpolicy", "usergroupresolver"});
    PartitionConfig partition;
    partition.line = yaml.line();
    if (const std::string name = yaml.TextOr("name"); !name.empty() && Lower(name) != "default") partition.name = name;
    partition.root = ReadRoot(yaml.Get("queues"));

    const std::vector<Limit> limits = ReadLimits(yaml);
    if (partition.root.limits.empty()) partition.root.limits = limits;
    if (!limits.empty() && !std::ranges::equal(limits, partition.root.limits, &Limit::SameAs)) {
      yaml.Get("limits").Fail("the partition's limits differ from those of its root queue");
    }
    for (const YamlValue& rule : yaml.ItemsOf("placementrules")) partition.placement_rules.push_back(ReadRule(rule));
    if (const auto preemption = yaml.Find("preemption")) {
      preemption->AllowKeys({"enabled", "quotapreemptionenabled"});
      partition.preemption_enabled = ReadFlag(*preemption, "enabled", true);
      if (const auto enabled = preemption->Find("enabled")) partition.preemption_line = enabled->line();
      partition.quota_preemption_enabled = ReadFlag(*preemption, "quotapreemptionenabled", false);
    }
    if (const auto policy = yaml.Find("nodesortpolicy")) ReadNodeSortPolicy(*policy, partition);
    if (const auto resolver = yaml.Find("usergroupresolver")) {
      resolver->AllowKeys({"type"});
      partition.group_resolver = resolver->TextOr("type");
    }
    return partition;
  }

 private:
  QueueSpec ReadRoot(const YamlValue& list) {
    const std::vector<YamlValue> top = list.Items();
    QueueSpec root = {.name = "root", .line = list.line()};
    for (const YamlValue& queue : top) root.children.push_back(ReadQueue(queue));
    if (top.size() == 1 && Lower(root.children[0].name) == "root") {
      root = QueueSpec(std::move(root.children[0]));
      const std::optional<YamlValue> resources = top[0].Find("resources");
      if (resources && (resources->Find("guaranteed") || resources->Find("max"))) {
        resources->Fail("the root queue may not have resources: its max is the size of the cluster");
      }
    }
    root.parent = true;
    return root;
  }

  QueueSpec ReadQueue(const YamlValue& yaml) {
    yaml.AllowKeys({"name", "parent", "resources", "maxapplications", "properties", "adminacl", "submitacl",
                    "childtemplate", "queues", "limits"});
    QueueSpec queue = {.name = yaml.TextOr("name"),
                       .parent = ReadFlag(yaml, "parent", false),
                       .quota = ReadQuota(yaml),
                       .admin_acl = yaml.TextOr("adminacl"),
                       .submit_acl = yaml.TextOr("submitacl"),
                       .limits = ReadLimits(yaml),
                       .line = yaml.line()};
    if (const auto child_template = yaml.Find("childtemplate")) {
      child_template->AllowKeys({"maxapplications", "properties", "resources"});
      queue.child_template = ReadQuota(*child_template, true);
    }
    for (const YamlValue& child : yaml.ItemsOf("queues")) queue.children.push_back(ReadQueue(child));
    return queue;
  }

  QueueQuota ReadQuota(const YamlValue& yaml, bool is_template = false) {
    QueueQuota quota = {.max_applications = ReadMaxApplications(yaml)};
    if (const auto limit = yaml.Find("maxapplications")) quota.lines.emplace(limit->key(), limit->line());
    for (const YamlValue& property : yaml.EntriesOf("properties")) {
      quota.lines.emplace(property.key(), property.line());
      quota.properties.emplace(property.key(), property.Text());
      Note(property, RemarkOnProperty(property.key(), property.Text()));
    }
    if (const auto resources = yaml.Find("resources")) {
      resources->AllowKeys({"guaranteed", "max"});
      quota.guaranteed = ReadResources(*resources, "guaranteed", is_template);
      quota.max = ReadResources(*resources, "max", is_template);
      for (const YamlValue& bound : resources->Entries()) {
        for (const YamlValue& amount : bound.Entries())
          quota.lines.emplace(fmt::format("{}.{}", bound.key(), amount.key()), amount.line());
      }
    }
    return quota;
  }

  std::vector<Limit> ReadLimits(const YamlValue& owner) {
    std::vector<Limit> limits;
    for (const YamlValue& yaml : owner.ItemsOf("limits")) {
      yaml.AllowKeys({"limit", "users", "groups", "maxresources", "maxapplications"});
      Limit& limit = limits.emplace_back(Limit{.label = yaml.TextOr("limit"),
                                               .max = ReadResources(yaml, "maxresources"),
                                               .max_applications = ReadMaxApplications(yaml),
                                               .line = yaml.line()});
      if (const auto users = yaml.Find("users")) limit.users = users->Texts();
      if (const auto groups = yaml.Find("groups")) limit.groups = groups->Texts();
    }
    return limits;
  }

  Resources ReadResources(const YamlValue& owner, std::string_view key, bool is_template = false) {
    Resources resources;
    for (const YamlValue& entry : owner.EntriesOf(key)) {
      entry.Placing([&] {
        const ResourceType type = types_.Intern(entry.key());
        const std::string& text = entry.Text();
        try {
          resources.Set(type, ParseConfigQuantity(text, type));
        } catch (const BadValue& error) {
          if (!is_template) throw;
          config_.late_errors.push_back(
              {entry.line(),
               fmt::format("YuniKorn's validator skips child templates, and its scheduler refuses this one: {}",
                           error.what())});
        }
        Note(entry, RemarkOnAmount(entry.key(), text, resources[type]));
      });
    }
    return resources;
  }

  void Note(const YamlValue& where, std::string remark) {
    if (!remark.empty()) config_.remarks.push_back({where.line(), std::move(remark)});
  }

  ResourceTypes& types_;
  QueueConfig& config_;
};

void RequireUsable(const PlacementRule& rule, const std::string& file) {
  constexpr std::array<std::string_view, 4> kKinds = {"provided", "user", "tag", "fixed"};
  const std::string kind = Lower(rule.name);
  std::string fault;
  if (std::ranges::count(kKinds, kind) == 0) {
    fault = UnknownName("placement rule", rule.name, kKinds);
  } else if ((kind == "tag" || kind == "fixed") && rule.value.empty()) {
    fault = fmt::format("a {} rule needs a value.", kind);
  } else if (kind == "fixed" && !std::ranges::all_of(Split(rule.value, '.'), IsQueueName)) {
    fault = fmt::format("'{}' is no queue name.", rule.value);
  }
  if (!fault.empty()) throw InputError({file, rule.line}, fault + " With it YuniKorn rejects every application");
  for (const PlacementRule& parent : rule.parent) RequireUsable(parent, file);
}

void RequireUsable(const QueueSpec& queue, const std::string& file) {
  if (std::ranges::count(queue.submit_acl, ' ') > 1 || std::ranges::count(queue.admin_acl, ' ') > 1) {
    throw InputError({file, queue.line}, "YuniKorn does not start with an ACL that has more than one space");
  }
  for (const QueueSpec& child : queue.children) RequireUsable(child, file);
}

}  // namespace

QueueConfig ReadQueueConfig(const YamlValue& yaml, ResourceTypes& types, Validation validation) try {
  if (yaml.Has("checksum") || validation == Validation::kSkip) {
    // The reply of /ws/v1/config has more than the config.
    yaml.AllowKeys({"partitions", "checksum", "extra", "deadlockdetectionenabled", "deadlocktimeoutseconds"});
  } else {
    yaml.AllowKeys({"partitions", "checksum"});
  }
  // Nothing uses it, but YuniKorn insists that it is text.
  yaml.TextOr("checksum");
  QueueConfig config;
  for (const YamlValue& partition : yaml.ItemsOf("partitions")) {
    config.partitions.push_back(ConfigReader(types, config).ReadPartition(partition));
  }
  if (validation == Validation::kAsTheRelease) ValidateQueueConfig(config, types, yaml.file());
  return config;
} catch (const InputError& error) {
  throw RefusedConfig(error);
}

void RequireStartable(const QueueConfig& config, const std::string& file) try {
  if (!config.late_errors.empty()) throw InputError({file, config.late_errors[0].line}, config.late_errors[0].text);
  for (const PartitionConfig& partition : config.partitions) RequireUsable(partition.root, file);
} catch (const InputError& error) {
  throw RefusedConfig(error);
}

void RequireRunnable(const QueueConfig& config, const std::string& file) {
  RequireStartable(config, file);
  const PartitionConfig* partition = config.DefaultPartition();
  if (partition == nullptr) {
    throw InputError({file, config.partitions.empty() ? 1 : config.partitions[0].line},
                     "there is no partition named 'default', and the shim uses no other");
  }
  for (const PlacementRule& rule : partition->placement_rules) RequireUsable(rule, file);
  if (!partition->group_resolver.empty()) {
    throw InputError({file, partition->line}, "usergroupresolver is not modelled; give each submit its groups instead");
  }
  try {
    RequireModelled(config.settings);
  } catch (const BadValue& error) {
    throw InputError({file}, error.what());
  }
}

}  // namespace ykchaos
