#include "harness/search/generate/queue_generator.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/base/errors.h"
#include "core/model/config_validation.h"
#include "harness/search/generate/config_mutations.h"
#include "harness/search/generate/placement_generator.h"

namespace ykchaos {
namespace {

// Between two shares of the cluster, in whole CPUs and gibibytes.
Resources Share(const Features& features, const Resources& cluster, int least_percent, int most_percent) {
  const auto amount = [&](ResourceType type, std::int64_t unit) {
    return std::max<std::int64_t>(cluster[type] / unit * Between(least_percent, most_percent) / 100, 1) * unit;
  };
  Resources share;
  if (features.scarce_memory && Percent(50)) share.Set(kMemory, amount(kMemory, kGibibyte));
  if (share.empty() || Percent(80)) share.Set(kVcore, amount(kVcore, kCpu));
  return share;
}

// The leaf that fills the cluster is promised little, and the others much, so that most runs preempt.
enum class Role : std::uint8_t { kParent, kFiller, kAsker };

QueueQuota GenerateQuota(const Features& features, const Resources& cluster, Role role) {
  QueueQuota quota;
  if (role == Role::kParent && Percent(35)) quota.guaranteed = Share(features, cluster, 40, 90);
  if (role == Role::kFiller && Percent(45)) quota.guaranteed = Share(features, cluster, 10, 55);
  if (role == Role::kAsker && Percent(85)) quota.guaranteed = Share(features, cluster, 25, 80);
  if (features.maxima && Percent(50)) quota.max = Share(features, cluster, role == Role::kFiller ? 70 : 45, 100);
  Properties& properties = quota.properties;
  if (features.offsets && Percent(45)) properties["priority.offset"] = OneOf({"-100", "50", "100"});
  if (features.offsets && Percent(features.many_priority_fences ? 70 : 15)) properties["priority.policy"] = "fence";
  if (features.fences && Percent(35)) properties["preemption.policy"] = OneOf({"fence", "fence", "disabled"});
  if (features.sort_policies && Percent(40)) properties["application.sort.policy"] = "fair";
  if (features.sort_policies && Percent(30)) properties["application.sort.priority"] = "disabled";
  if (features.limits && role != Role::kParent && Percent(30)) quota.max_applications = Between(1, 2);
  return quota;
}

QueueSpec GenerateLeaf(const char* name, Role role, const Features& features, const Resources& cluster) {
  QueueSpec leaf = {.name = name, .quota = GenerateQuota(features, cluster, role)};
  if (features.limits && Percent(50))
    leaf.limits = {{.users = {OneOf({"ann", "*"})}, .max = Share(features, cluster, 25, 60)}};
  if (features.limits && Percent(25))
    leaf.limits.push_back({.groups = {"staff"}, .max = Share(features, cluster, 25, 60)});
  if (!leaf.limits.empty() && Percent(30)) leaf.limits.back().max_applications = 1;
  return leaf;
}

PartitionConfig GeneratePartition(const Features& features, const Resources& cluster) {
  PartitionConfig partition = {.quota_preemption_enabled = features.quota_preemption};
  QueueSpec& root = partition.root;
  root.submit_acl = "*";
  root.quota.properties["preemption.delay"] = "1s";
  if (features.quota_preemption) root.quota.properties["quota.preemption.delay"] = "2s";
  if (features.sort_policies && Percent(50)) partition.node_sort_type = "binpacking";
  if (features.sort_policies && Percent(50)) WeighResources(partition);

  // Now and then one name starts with another.
  root.children = {GenerateLeaf("a", Role::kFiller, features, cluster),
                   GenerateLeaf(Percent(8) ? "a2" : "b", Role::kAsker, features, cluster)};
  if (features.nested) {
    QueueSpec parent = {"p"};
    parent.quota = GenerateQuota(features, cluster, Role::kParent);
    parent.children = std::move(root.children);
    root.children = {parent};
    // The filler may also be outside, and the askers together inside.
    if (Percent(40)) {
      root.children = {parent.children[0], parent};
      root.children[1].children[0] = GenerateLeaf("d", Role::kAsker, features, cluster);
    }
  }
  if (Percent(features.nested ? 75 : 35)) root.children.push_back(GenerateLeaf("c", Role::kAsker, features, cluster));
  if (features.dynamic_queues) {
    QueueSpec parent = {"teams", true};
    parent.child_template = GenerateQuota(features, cluster, Role::kAsker);
    parent.child_template.properties["preemption.delay"] = "1s";
    root.children.push_back(parent);
    partition.placement_rules = {{.name = "provided", .create = true}};
  }
  if (features.placement) GeneratePlacement(partition);
  return partition;
}

void Edit(QueueSpec& queue, const Features& features, const Resources& cluster) {
  for (QueueSpec& child : queue.children) {
    if (Percent(35))
      child.quota =
          GenerateQuota(features, cluster, child.IsLeaf() ? OneOf({Role::kFiller, Role::kAsker}) : Role::kParent);
    if (features.quota_preemption && Percent(60)) child.quota.max = Share(features, cluster, 15, 60);
    Edit(child, features, cluster);
  }
}

}  // namespace

QueueConfig GenerateQueues(const Features& features, const Resources& cluster, const ResourceTypes& types) {
  while (true) {
    QueueConfig config = {{GeneratePartition(features, cluster)}};
    if (IsValidQueueConfig(config, types)) return config;
  }
}

QueueConfig EditQueues(const QueueConfig& config, const Features& features, const Resources& cluster,
                       const ResourceTypes& types) {
  while (true) {
    QueueConfig edited = config;
    Edit(edited.partitions[0].root, features, cluster);
    if (features.placement && Percent(60)) GeneratePlacement(edited.partitions[0]);
    if (IsValidQueueConfig(edited, types)) return edited;
  }
}

std::vector<std::string> LeafPaths(const QueueConfig& config) {
  std::vector<std::string> leaves;
  ForEachQueue(config.DefaultPartition()->root, [&](const QueueSpec& queue, const std::string& path) {
    if (queue.IsLeaf()) leaves.push_back(path);
    if (queue.parent && queue.children.empty()) leaves.insert(leaves.end(), {path + ".x", path + ".y"});
  });
  return leaves;
}

}  // namespace ykchaos
