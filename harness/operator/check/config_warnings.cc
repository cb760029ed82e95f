#include "harness/operator/check/config_warnings.h"

#include <algorithm>
#include <map>
#include <string>

#include <fmt/core.h>

#include "harness/operator/check/preemption_rights.h"
#include "harness/operator/check/resource_names.h"
#include "oracles/promised_queues.h"

namespace ykchaos {
namespace {

class ConfigCritic {
 public:
  ConfigCritic(const PartitionConfig& partition, std::vector<Remark>& warnings)
      : partition_(partition), warnings_(warnings) {
    promised_.Write(partition);
  }

  void Examine() {
    ForEachQueue(partition_.root, [&](const QueueSpec& queue, const std::string& path) {
      CheckSiblingNames(queue, path);
      for (const Remark& remark : WarningsOfZeroMax(queue, path)) warnings_.push_back(remark);
      if (queue.quota.properties.contains("quota.preemption.delay") && !partition_.quota_preemption_enabled) {
        warnings_.push_back({queue.line, fmt::format("the quota.preemption.delay of {} does nothing. Set the "
                                                     "partition's preemption.quotapreemptionenabled to true.",
                                                     path)});
      }
      if (queue.IsLeaf()) NoteLeaf(promised_.Leaf(path), path, queue.line);
      // A name that no configured queue can have.
      if (!queue.IsLeaf() && HasDynamicLeaves(queue)) NoteLeaf(promised_.Leaf(path + ".*"), path + ".*", queue.line);
    });
    CheckCapitalsAboveLimits(partition_.root, "root");
    WarnOfLeaves();
  }

 private:
  struct Leaves {
    std::vector<std::string> paths;
    int line = 0;
  };

  bool HasDynamicLeaves(const QueueSpec& parent) const {
    return (parent.children.empty() || !parent.child_template.empty()) &&
           std::ranges::any_of(partition_.placement_rules, &PlacementRule::create);
  }

  void CheckSiblingNames(const QueueSpec& parent, const std::string& path) {
    std::map<std::string, const QueueSpec*> by_name;
    for (const QueueSpec& child : parent.children) by_name[Lower(child.name)] = &child;
    for (auto shorter = by_name.begin(); shorter != by_name.end(); ++shorter) {
      const auto longer = std::next(shorter);
      if (longer == by_name.end() || !longer->first.starts_with(shorter->first)) continue;
      warnings_.push_back(
          {shorter->second->line, fmt::format("the name of {0}.{1} is a prefix of its sibling's, {0}.{2}. When that "
                                              "one preempts, YuniKorn ignores any guarantee of {1} "
                                              "(YUNIKORN-3500). Rename either.",
                                              path, shorter->first, longer->first)});
    }
  }

  void CheckCapitalsAboveLimits(const QueueSpec& queue, const std::string& written_path) {
    if (!queue.limits.empty() && written_path != Lower(written_path)) {
      warnings_.push_back({queue.limits[0].line,
                           fmt::format("YuniKorn never enforces the user and group limits of {}, because that path has "
                                       "a capital letter. Write it as {}.",
                                       written_path, Lower(written_path))});
    }
    for (const QueueSpec& child : queue.children) CheckCapitalsAboveLimits(child, written_path + "." + child.name);
  }

  void NoteLeaf(const PromisedQueue& leaf, const std::string& path, int line) {
    const PromisedQueue* guarantor = NearestGuarantee(leaf);
    if (guarantor != nullptr && leaf.settings.preemption_policy == PreemptionPolicy::kFence) {
      warnings_.push_back({line, fmt::format("{} can never preempt: it is a leaf with preemption.policy: fence, so no "
                                             "victim is within reach. Move the fence to a parent.",
                                             path)});
    }
    if (guarantor == &leaf) return;
    Leaves& leaves = by_guarantor_[guarantor == nullptr ? "" : guarantor->path];
    if (leaves.paths.empty()) leaves.line = line;
    leaves.paths.push_back(path);
  }

  void WarnOfLeaves() {
    if (!partition_.preemption_enabled) {
      warnings_.push_back({partition_.line,
                           "no queue can ever preempt, since the partition has preemption disabled. Set "
                           "preemption.enabled to true if one should."});
      return;
    }
    for (const auto& [guarantor, leaves] : by_guarantor_) {
      const std::string names = JoinSome(leaves.paths, 12);
      if (guarantor.empty()) {
        warnings_.push_back(
            {leaves.line,
             fmt::format(
                 "{} can never preempt, whatever the priorities: no queue on the path has a guarantee (YUNIKORN-1951). "
                 "Give resources.guaranteed to each that should.",
                 names)});
      } else if (leaves.paths.size() > 1 || leaves.paths[0].ends_with('*')) {
        warnings_.push_back(
            {leaves.line,
             fmt::format(
                 "the leaves {} have no guarantee of their own, and share that of {}. Nothing "
                 "divides it among them: one can keep all of it, and the others cannot evict it for their share. "
                 "Give each its own resources.guaranteed.",
                 names, guarantor)});
      }
    }
  }

  const PartitionConfig& partition_;
  std::vector<Remark>& warnings_;
  PromisedQueues promised_;
  // The leaves with no guarantee of their own, by the ancestor that has one.
  std::map<std::string, Leaves> by_guarantor_;
};

void WarnOfResourceTypes(const QueueSpec& queue, const ResourceTypes& types, std::vector<Remark>& warnings) {
  const auto examine = [&](const Resources& amounts, std::string_view verb, const auto& line_of) {
    for (const ResourceType type : amounts.types()) {
      const std::string& name = types.Name(type);
      // The config reader already warns about `cpu`.
      if (CanBeRequested(name) || name == "cpu") continue;
      const std::string meant = MeantType(name);
      warnings.push_back(
          {line_of(name),
           fmt::format("no pod can request '{}', so this {} nothing. {}", name, verb,
                       meant.empty() ? "An extended resource has a domain, as in example.com/" + name + "."
                                     : "Did you mean " + meant + "?")});
    }
  };
  for (const QueueQuota* quota : {&queue.quota, &queue.child_template}) {
    const auto line_of = [&](const std::string& key) {
      return quota->lines.contains(key) ? quota->lines.at(key) : queue.line;
    };
    examine(quota->guaranteed, "guarantees", [&](const std::string& name) { return line_of("guaranteed." + name); });
    examine(quota->max, "limits", [&](const std::string& name) { return line_of("max." + name); });
  }
  for (const Limit& limit : queue.limits) examine(limit.max, "limits", [&](const std::string&) { return limit.line; });
}

bool HasLimits(const PartitionConfig& partition) {
  bool has_limits = false;
  ForEachQueue(partition.root,
               [&](const QueueSpec& queue, const std::string&) { has_limits = has_limits || !queue.limits.empty(); });
  return has_limits;
}

void WarnOfLimitsOfLastPartition(const QueueConfig& config, std::vector<Remark>& warnings) {
  if (config.PartitionsAfterDefault().empty()) return;
  const PartitionConfig& last = config.partitions.back();
  if (!HasLimits(*config.DefaultPartition()) && !HasLimits(last)) return;
  warnings.push_back({last.line, fmt::format("YuniKorn applies the user and group limits of the last partition, {}, in "
                                             "place of those of default (limits-by-partition). Put default last.",
                                             last.name)});
}

}  // namespace

std::vector<Remark> WarningsOfZeroMax(const QueueSpec& queue, const std::string& path) {
  if (queue.quota.max.empty() || !queue.quota.max.PositiveTypes().empty()) return {};
  return {{queue.line, fmt::format("YuniKorn ignores the max of {}, because every amount in it is 0. To make the 0 "
                                   "count, add an amount above 0 for another resource type.",
                                   path)}};
}

std::vector<Remark> WarningsAbout(const QueueConfig& config, const ResourceTypes& types) {
  std::vector<Remark> warnings = config.remarks;
  for (const PartitionConfig& partition : config.partitions)
    ForEachQueue(partition.root,
                 [&](const QueueSpec& queue, const std::string&) { WarnOfResourceTypes(queue, types, warnings); });
  if (const PartitionConfig* partition = config.DefaultPartition()) ConfigCritic(*partition, warnings).Examine();
  WarnOfLimitsOfLastPartition(config, warnings);
  std::ranges::stable_sort(warnings, {}, &Remark::line);
  return warnings;
}

}  // namespace ykchaos
