#include "harness/yunikorn/config/config_writer.h"

#include <span>
#include <string>
#include <string_view>

#include "core/base/yaml_writer.h"
#include "core/model/quantity.h"

namespace ykchaos {
namespace {

using Style = YamlWriter::Style;

class ConfigWriter {
 public:
  ConfigWriter(YamlWriter& out, const ResourceTypes& types) : out_(out), types_(types) {}

  void WritePartition(const PartitionConfig& partition) {
    out_.Map("", Style::kBlock, [&] {
      out_.Field("name", partition.name);
      if (!partition.preemption_enabled || partition.quota_preemption_enabled) {
        out_.Map("preemption", Style::kOneLine, [&] {
          out_.FieldUnless("enabled", partition.preemption_enabled, true);
          out_.FieldUnless("quotapreemptionenabled", partition.quota_preemption_enabled, false);
        });
      }
      if (!partition.node_sort_type.empty() || !partition.node_sort_weights.empty()) {
        out_.Map("nodesortpolicy", Style::kOneLine, [&] {
          out_.FieldUnless("type", partition.node_sort_type, "");
          out_.Pairs("resourceweights", partition.node_sort_weights);
        });
      }
      if (!partition.group_resolver.empty()) {
        out_.Map("usergroupresolver", Style::kOneLine, [&] { out_.Field("type", partition.group_resolver); });
      }
      out_.List("placementrules", Style::kBlock, partition.placement_rules,
                [&](const PlacementRule& rule) { WriteRule("", rule); });
      out_.List("queues", Style::kBlock, std::span(&partition.root, 1),
                [&](const QueueSpec& root) { WriteQueue(root, true); });
    });
  }

 private:
  void WriteResources(std::string_view key, const Resources& resources) {
    if (resources.empty()) return;
    out_.Map(key, Style::kOneLine, [&] {
      for (const ResourceType type : resources.types())
        out_.Field(types_.Name(type), FormatQuantity(resources[type], type));
    });
  }

  void WriteQuota(const QueueQuota& quota) {
    if (!quota.guaranteed.empty() || !quota.max.empty()) {
      out_.Map("resources", Style::kOneLine, [&] {
        WriteResources("guaranteed", quota.guaranteed);
        WriteResources("max", quota.max);
      });
    }
    out_.FieldUnless("maxapplications", quota.max_applications, 0U);
    out_.Pairs("properties", quota.properties);
  }

  void WriteLimit(const Limit& limit) {
    out_.Map("", Style::kOneLine, [&] {
      out_.FieldUnless("limit", limit.label, "");
      out_.List("users", limit.users);
      out_.List("groups", limit.groups);
      WriteResources("maxresources", limit.max);
      out_.FieldUnless("maxapplications", limit.max_applications, 0U);
    });
  }

  void WriteQueue(const QueueSpec& queue, bool is_root) {
    out_.Map("", Style::kBlock, [&] {
      out_.Field("name", queue.name);
      if (!is_root) out_.FieldUnless("parent", queue.parent, false);
      out_.FieldUnless("submitacl", queue.submit_acl, "");
      out_.FieldUnless("adminacl", queue.admin_acl, "");
      WriteQuota(queue.quota);
      if (!queue.child_template.empty())
        out_.Map("childtemplate", Style::kBlock, [&] { WriteQuota(queue.child_template); });
      out_.List("limits", Style::kBlock, queue.limits, [&](const Limit& limit) { WriteLimit(limit); });
      out_.List("queues", Style::kBlock, queue.children, [&](const QueueSpec& child) { WriteQueue(child, false); });
    });
  }

  void WriteRule(std::string_view key, const PlacementRule& rule) {
    out_.Map(key, Style::kOneLine, [&] {
      out_.Field("name", rule.name);
      out_.FieldUnless("value", rule.value, "");
      out_.FieldUnless("create", rule.create, false);
      const PlacementFilter& filter = rule.filter;
      if (!filter.type.empty() || !filter.users.empty() || !filter.groups.empty()) {
        out_.Map("filter", Style::kOneLine, [&] {
          out_.FieldUnless("type", filter.type, "");
          out_.List("users", filter.users);
          out_.List("groups", filter.groups);
        });
      }
      for (const PlacementRule& parent : rule.parent) WriteRule("parent", parent);
    });
  }

  YamlWriter& out_;
  const ResourceTypes& types_;
};

}  // namespace

void WriteQueueConfig(YamlWriter& out, std::string_view key, const QueueConfig& config, const ResourceTypes& types) {
  out.Map(key, Style::kBlock, [&] {
    out.List("partitions", Style::kBlock, config.partitions,
             [&](const PartitionConfig& partition) { ConfigWriter(out, types).WritePartition(partition); });
  });
}

std::string QueueConfigText(const QueueConfig& config, const ResourceTypes& types) {
  YamlWriter out;
  WriteQueueConfig(out, "", config, types);
  return out.Text();
}

}  // namespace ykchaos
