// A YuniKorn queue config, as its author wrote it. Each part keeps its line for error messages.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/application.h"
#include "core/model/resources.h"

namespace ykchaos {

using Properties = std::map<std::string, std::string, std::less<>>;

// What a configured queue and a child template both set.
struct QueueQuota {
  bool empty() const { return guaranteed.empty() && max.empty() && max_applications == 0 && properties.empty(); }

  Resources guaranteed;
  Resources max;
  std::uint64_t max_applications = 0;
  Properties properties;
  // Where each setting is written: by a property's name, "maxapplications", or "guaranteed.TYPE" and "max.TYPE".
  std::map<std::string, int, std::less<>> lines;
};

struct Limit {
  bool SameAs(const Limit& other) const {
    return label == other.label && users == other.users && groups == other.groups && max == other.max &&
           max_applications == other.max_applications;
  }

  std::string label;
  std::vector<std::string> users;
  std::vector<std::string> groups;
  Resources max;
  std::uint64_t max_applications = 0;
  int line = 0;
};

struct QueueSpec {
  bool IsLeaf() const { return !parent && children.empty(); }
  // Ignores case, as YuniKorn does.
  const QueueSpec* FindChild(std::string_view child_name) const;

  std::string name;
  bool parent = false;
  QueueQuota quota;
  QueueQuota child_template;
  std::string admin_acl;
  std::string submit_acl;
  std::vector<Limit> limits;
  std::vector<QueueSpec> children;
  int line = 0;
};

struct PlacementFilter {
  std::string type;
  std::vector<std::string> users;
  std::vector<std::string> groups;
};

struct PlacementRule {
  std::string name;
  std::string value;
  bool create = false;
  PlacementFilter filter;
  // The parent rule, if there is one. It is a vector because a struct cannot contain itself.
  std::vector<PlacementRule> parent;
  int line = 0;
};

struct PartitionConfig {
  std::string name = "default";
  // Holds the partition's limits too.
  QueueSpec root = {.name = "root", .parent = true};
  std::vector<PlacementRule> placement_rules;
  bool preemption_enabled = true;
  bool quota_preemption_enabled = false;
  std::string node_sort_type;
  std::map<std::string, double> node_sort_weights;
  std::string group_resolver;
  int line = 0;
  // The line of preemption.enabled.
  int preemption_line = 0;
};

struct Remark {
  int line = 0;
  std::string text;
};

// Whether the new max allows less than the old one on some type. A type that a max does not name is unlimited.
inline bool IsCut(const Resources& old_max, const Resources& new_max) {
  return Resources(old_max).LowerTo(new_max) != old_max;
}

struct QueueConfig {
  // The only partition that the shim uses, or null.
  const PartitionConfig* DefaultPartition() const;
  PartitionConfig* DefaultPartition() { return const_cast<PartitionConfig*>(std::as_const(*this).DefaultPartition()); }
  std::span<const PartitionConfig> PartitionsAfterDefault() const;

  std::vector<PartitionConfig> partitions;
  // The other keys of YuniKorn's ConfigMaps, such as service.schedulingInterval.
  std::map<std::string, std::string> settings;
  // Settings that are valid, but probably not what the author meant.
  std::vector<Remark> remarks;
  // Mistakes that YuniKorn's validator accepts, but that make the scheduler refuse the config later.
  std::vector<Remark> late_errors;
};

// Calls `visit(queue, path)` on `queue` and all below it, parents first. Paths are in lower case.
template <typename Spec, typename Visit>
void ForEachQueue(Spec& queue, const Visit& visit, const std::string& path = "root") {
  visit(queue, path);
  for (Spec& child : queue.children) ForEachQueue(child, visit, path + "." + Lower(child.name));
}

std::vector<std::string> ConfiguredLeaves(const PartitionConfig& partition);

// Where a running pod goes after a restart if no rule places it.
inline constexpr std::string_view kRecoveryQueue = "root.@recovery@";

// Finds the limit that names the user among those of one queue, or else the one for `*`. Null if there is neither.
const Limit* FindUserLimit(std::span<const Limit> limits, const std::string& user);
const Limit* FindGroupLimit(std::span<const Limit> limits, const std::string& group);
// The first group that the limits name and the submitter is in, else `*` if they name that, else "".
std::string FirstLimitedGroup(std::span<const Limit> limits, const Submitter& submitter);

// A max or guarantee with no positive value counts as unset.
inline Resources EffectiveLimit(const Resources& written) {
  return written.PositiveTypes().empty() ? Resources() : written;
}

}  // namespace ykchaos
