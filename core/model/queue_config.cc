#include "core/model/queue_config.h"

#include <algorithm>

#include "core/base/text.h"

namespace ykchaos {

const QueueSpec* QueueSpec::FindChild(std::string_view child_name) const {
  const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  const auto found = std::ranges::find_if(
      children, [&](const QueueSpec& child) { return std::ranges::equal(child.name, child_name, {}, lower, lower); });
  return found == children.end() ? nullptr : &*found;
}

const PartitionConfig* QueueConfig::DefaultPartition() const {
  for (const PartitionConfig& partition : partitions) {
    if (partition.name == "default") return &partition;
  }
  return nullptr;
}

std::span<const PartitionConfig> QueueConfig::PartitionsAfterDefault() const {
  const PartitionConfig* used = DefaultPartition();
  if (used == nullptr) return {};
  return std::span(partitions).subspan(static_cast<std::size_t>(used - partitions.data()) + 1);
}

std::vector<std::string> ConfiguredLeaves(const PartitionConfig& partition) {
  std::vector<std::string> leaves;
  ForEachQueue(partition.root, [&](const QueueSpec& queue, const std::string& path) {
    if (queue.IsLeaf()) leaves.push_back(path);
  });
  return leaves;
}

const Limit* FindUserLimit(std::span<const Limit> limits, const std::string& user) {
  // Validation puts `*` last.
  for (const Limit& limit : limits) {
    if (std::ranges::count(limit.users, user) + std::ranges::count(limit.users, "*") > 0) return &limit;
  }
  return nullptr;
}

const Limit* FindGroupLimit(std::span<const Limit> limits, const std::string& group) {
  for (const Limit& limit : limits) {
    if (std::ranges::count(limit.groups, group) > 0) return &limit;
  }
  return nullptr;
}

std::string FirstLimitedGroup(std::span<const Limit> limits, const Submitter& submitter) {
  for (const Limit& limit : limits) {
    for (const std::string& group : limit.groups) {
      if (group == "*" || std::ranges::count(submitter.EffectiveGroups(), group) > 0) return group;
    }
  }
  return "";
}

}  // namespace ykchaos
