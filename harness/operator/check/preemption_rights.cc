#include "harness/operator/check/preemption_rights.h"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>

#include <fmt/core.h>

#include "oracles/victim_rights.h"

namespace ykchaos {
namespace {

constexpr std::size_t kMostLeavesNamed = 8;

// The laws, and what 1.9.0 adds to them: a priority fence shields its pods even if another fence should hide its offset
// (outer-fence-hides-offsets). An operator's guarantee is lost either way.
bool IsBarred(std::int32_t asker_priority, const PromisedQueue& asker, std::int32_t victim_priority,
              const PromisedQueue& victim) {
  if (BarringLaw({.priority = asker_priority}, asker, {.priority = victim_priority}, &victim)) return true;
  const PromisedQueue& common = CommonAncestor(asker, victim);
  std::optional<std::int64_t> highest_fence;
  for (const PromisedQueue* queue = &victim; queue != &common; queue = queue->parent) {
    const std::int64_t offset = queue->settings.priority_offset;
    if (queue->settings.priority_fence) {
      highest_fence = std::max(highest_fence.value_or(offset), offset);
    } else if (highest_fence) {
      *highest_fence += offset;
    }
  }
  return highest_fence && *highest_fence > RankBelow(&common, asker, asker_priority);
}

// Whether priorities alone forbid the eviction. IsBarred would stop earlier, at `disabled` or at a fence, so it is
// given copies of the leaves that have neither.
bool IsOutranked(std::int64_t asker_rank, const PromisedQueue& common, const PromisedQueue& victim,
                 std::int32_t victim_priority) {
  const PromisedQueue asker = {.parent = &common};
  PromisedQueue open_victim = {.parent = victim.parent, .settings = victim.settings};
  open_victim.settings.preemption_policy = PreemptionPolicy::kDefault;
  const auto rank = static_cast<std::int32_t>(std::clamp<std::int64_t>(asker_rank, INT32_MIN, INT32_MAX));
  return IsBarred(rank, asker, victim_priority, open_victim);
}

// What lowers the asker's rank up to `asker_top`, and what raises the victim's up to `common`.
void AddOffsets(const PromisedQueue& asker, const PromisedQueue* asker_top, const PromisedQueue& victim,
                const PromisedQueue& common, std::int64_t priority, std::vector<Setting>& barriers) {
  for (const PromisedQueue* queue = &asker; queue != asker_top; queue = queue->parent) {
    if (queue->settings.priority_offset < 0) barriers.push_back(PropertySetting(*queue, "priority.offset"));
    if (queue->settings.priority_fence && RankBelow(queue, asker, priority) > 0)
      barriers.push_back(PropertySetting(*queue, "priority.policy"));
  }
  for (const PromisedQueue* queue = &victim; queue != &common; queue = queue->parent) {
    if (queue->settings.priority_offset > 0) barriers.push_back(PropertySetting(*queue, "priority.offset"));
  }
}

// How much higher the asker's priority must be than the victim's. None if no priority that a user can give is enough.
std::optional<std::int64_t> PriorityNeeded(const PromisedQueue& asker, const PromisedQueue& victim) {
  constexpr std::int32_t kWidest = 1'000'000'000;
  const auto is_barred = [&](std::int32_t lead) {
    // Behind a priority fence the asker's own priority is of no help, and only a victim's lower one is.
    return IsBarred(lead, asker, 0, victim) && IsBarred(0, asker, -lead, victim);
  };
  if (!is_barred(0)) return 0;
  if (is_barred(kWidest)) return std::nullopt;
  return *std::ranges::partition_point(std::views::iota(1, kWidest + 1), is_barred);
}

}  // namespace

const PromisedQueue* NearestGuarantee(const PromisedQueue& leaf) {
  for (const PromisedQueue& queue : PathOf{leaf}) {
    if (!queue.guaranteed.empty()) return &queue;
  }
  return nullptr;
}

std::vector<Setting> BarriersBetween(const PartitionConfig& partition, const PromisedQueue& asker,
                                     const PromisedQueue& victim, PodPriorities priorities) {
  std::vector<Setting> barriers;
  if (&asker == &victim) return barriers;
  if (!partition.preemption_enabled) {
    barriers.push_back({.line = partition.preemption_line,
                        .kind = Setting::Kind::kPreemptionOff,
                        .text = "preemption.enabled: false on the partition"});
  }
  if (victim.settings.preemption_policy == PreemptionPolicy::kDisabled)
    barriers.push_back(PropertySetting(victim, "preemption.policy"));
  const PromisedQueue& common = CommonAncestor(asker, victim);
  for (const PromisedQueue* queue = &asker; queue != &common; queue = queue->parent) {
    if (queue->settings.preemption_policy == PreemptionPolicy::kFence)
      barriers.push_back(PropertySetting(*queue, "preemption.policy"));
  }
  std::vector<Setting> offsets;
  AddOffsets(asker, &common, victim, common, priorities.asker, offsets);
  if (!offsets.empty() && IsOutranked(RankBelow(&common, asker, priorities.asker), common, victim, priorities.victim))
    barriers.insert(barriers.end(), offsets.begin(), offsets.end());
  return barriers;
}

std::vector<Setting> SharedOffsetBarriers(const PromisedQueue& asker, const PromisedQueue& victim) {
  std::vector<Setting> barriers;
  const PromisedQueue& common = CommonAncestor(asker, victim);
  const std::int64_t rank = RankBelow(common.parent, asker, 0);
  if (rank < RankBelow(&common, asker, 0) && IsOutranked(rank, common, victim, 0))
    AddOffsets(asker, common.parent, victim, common, 0, barriers);
  return barriers;
}

const PromisedQueue* HeldWithinGuarantee(const PromisedQueue& asker, const PromisedQueue& victim) {
  for (const PromisedQueue* queue = &victim; !queue->Holds(asker); queue = queue->parent) {
    if (queue->guaranteed.empty()) continue;
    Resources max;
    for (const PromisedQueue& level : PathOf{*queue}) max.LowerTo(level.max);
    const TypeSet types = queue->guaranteed.types();
    if ((types & max.types()) == types && max.FitsOpen(queue->guaranteed)) return queue;
  }
  return nullptr;
}

std::optional<std::int64_t> LeadToPreempt(const PartitionConfig& partition, const PromisedQueue& asker,
                                          const PromisedQueue& victim) {
  const PromisedQueue* guarantee = NearestGuarantee(asker);
  if (!partition.preemption_enabled || guarantee == nullptr || NearestGuarantee(victim) == guarantee ||
      HeldWithinGuarantee(asker, victim) != nullptr)
    return std::nullopt;
  return PriorityNeeded(asker, victim);
}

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
    bool is_any_held = false;
    for (const PromisedQueue* victim : promised) {
      const std::optional<std::int64_t> needed = victim == asker ? std::nullopt : PriorityNeeded(*asker, *victim);
      if (!needed) continue;
      if (NearestGuarantee(*victim) == guarantee) {
        rights.shares_guarantee = true;
      } else if (HeldWithinGuarantee(*asker, *victim) != nullptr) {
        is_any_held = true;
      } else {
        PreemptionRights::Leaves& victims = rights.victims[*needed];
        if (++victims.count <= kMostLeavesNamed) victims.first.push_back(victim->path);
      }
    }
    if (!rights.victims.empty()) continue;
    if (rights.shares_guarantee) {
      rights.why_not = "every leaf within reach shares the guarantee of " + guarantee->path;
    } else if (is_any_held) {
      rights.why_not = "every leaf within reach has a max that keeps it within its guarantee";
    } else {
      rights.why_not = promised.size() == 1
                           ? "there is no other leaf"
                           : "every other leaf is outside a fence, outranks it, or has preemption disabled";
    }
  }
  return all;
}

std::vector<std::string> DescribeRights(const std::vector<PreemptionRights>& rights) {
  std::vector<std::string> lines;
  std::map<std::string, std::vector<std::string>> unable;
  for (const PreemptionRights& asker : rights) {
    std::vector<std::string> parts;
    parts.reserve(asker.victims.size());
    for (const auto& [needed, leaves] : asker.victims) {
      const std::size_t unnamed = leaves.count - leaves.first.size();
      parts.push_back(Join(leaves.first) + (unnamed == 0 ? "" : fmt::format(" and {} more", unnamed)) +
                      (needed == 0 ? "" : fmt::format(" if its pod's priority is higher by {}", needed)));
    }
    if (parts.empty()) {
      unable[(asker.shares_guarantee ? "should never preempt: " : "can never preempt: ") + asker.why_not].push_back(
          asker.leaf);
    } else {
      lines.push_back(fmt::format("{} can preempt {}", asker.leaf, Join(parts, "; ")));
    }
  }
  for (const auto& [why, leaves] : unable)
    lines.push_back(fmt::format("{} {}", JoinSome(leaves, kMostLeavesNamed), why));
  return lines;
}

}  // namespace ykchaos
