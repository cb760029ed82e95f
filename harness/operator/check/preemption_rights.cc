#include "harness/operator/check/preemption_rights.h"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>

#include <fmt/core.h>

#include "oracles/victim_rights.h"

namespace ykchaos {
namespace {

const PromisedQueue* NearestGuarantee(const PromisedQueue& leaf) {
  for (const PromisedQueue& queue : PathOf{leaf}) {
    if (!queue.guaranteed.empty()) return &queue;
  }
  return nullptr;
}

// None if no priority that a user can give suffices.
std::optional<std::int64_t> PriorityNeeded(const PromisedQueue& asker, const PromisedQueue& victim) {
  constexpr std::int32_t kWidest = 1'000'000'000;
  const auto is_barred = [&](std::int32_t lead) {
    // Behind a priority fence the asker's own priority is of no help, and only a victim's lower one is.
    return BarringLaw({.priority = lead}, asker, {}, &victim) && BarringLaw({}, asker, {.priority = -lead}, &victim);
  };
  if (is_barred(kWidest)) return std::nullopt;
  return is_barred(0) ? *std::ranges::partition_point(std::views::iota(1, kWidest + 1), is_barred) : 0;
}

}  // namespace

std::vector<PreemptionRights> RightsAmong(const PartitionConfig& partition, const std::vector<std::string>& leaves) {
  PromisedQueues queues;
  queues.Write(partition);
  std::vector<const PromisedQueue*> promised;
  promised.reserve(leaves.size());
  for (const std::string& leaf : leaves) promised.push_back(&queues.Leaf(leaf));
  std::vector<PreemptionRights> all;
  for (const PromisedQueue* asker : promised) {
    PreemptionRights& rights = all.emplace_back(PreemptionRights{asker->path});
    const PromisedQueue* guarantee = NearestGuarantee(*asker);
    if (!partition.preemption_enabled || guarantee == nullptr) {
      rights.why_not = partition.preemption_enabled ? "no queue on the path has a guarantee (YUNIKORN-1951)"
                                                    : "the partition has preemption disabled";
      continue;
    }
    for (const PromisedQueue* victim : promised) {
      const std::optional<std::int64_t> needed = victim == asker ? std::nullopt : PriorityNeeded(*asker, *victim);
      if (!needed) continue;
      if (NearestGuarantee(*victim) == guarantee) {
        rights.shares_guarantee = true;
      } else {
        rights.victims.push_back({victim->path, *needed});
      }
    }
    if (!rights.victims.empty()) continue;
    rights.why_not = rights.shares_guarantee ? "every leaf within reach shares the guarantee of " + guarantee->path
                                             : "every other leaf is outside a fence, or has preemption disabled";
  }
  return all;
}

std::vector<std::string> DescribeRights(const std::vector<PreemptionRights>& rights) {
  std::vector<std::string> lines;
  std::map<std::string, std::vector<std::string>> unable;
  for (const PreemptionRights& asker : rights) {
    std::map<std::int64_t, std::vector<std::string>> by_priority;
    for (const PreemptionRights::Victim& victim : asker.victims)
      by_priority[victim.priority_needed].push_back(victim.leaf);
    std::vector<std::string> parts;
    parts.reserve(by_priority.size());
    for (const auto& [needed, leaves] : by_priority)
      parts.push_back(JoinSome(leaves, 8) +
                      (needed == 0 ? "" : fmt::format(" if its pod's priority is higher by {}", needed)));
    if (parts.empty()) {
      unable[(asker.shares_guarantee ? "should never preempt: " : "can never preempt: ") + asker.why_not].push_back(
          asker.leaf);
    } else {
      lines.push_back(fmt::format("{} can preempt {}", asker.leaf, Join(parts, "; ")));
    }
  }
  for (const auto& [why, leaves] : unable) lines.push_back(fmt::format("{} {}", JoinSome(leaves, 8), why));
  return lines;
}

}  // namespace ykchaos
