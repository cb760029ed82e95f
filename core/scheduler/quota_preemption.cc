// Go: core/pkg/scheduler/objects/{preemption_utilities.go,queue.go,quota_preemptor.go}
#include "core/scheduler/quota_preemption.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <set>
#include <tuple>
#include <vector>

#include "core/base/errors.h"
#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {
namespace {

constexpr Duration kScanPeriod = 1s;

bool IsOverMax(const Queue& queue) { return !queue.allocated.FitsOpen(queue.max); }

void SetDeadline(Core& core, Queue& queue, Time due) {
  if (Planted(Bug::kQuotaTimerNeverStarts)) return;
  queue.quota_due_at = due;
  core.RequestScan(Timer::Kind::kQuotaScan, kScanPeriod, std::max(due, core.now));
}

// How much is to be freed: the usage above the max, but no more than the largest usage above a guarantee on the path.
// Go: QuotaPreemptionContext.setPreemptableResources (quota_preemptor.go)
Resources TargetOf(const Queue& queue) {
  Resources target;
  for (const ResourceType type : queue.max.types()) {
    const std::int64_t over_max = queue.allocated[type] - queue.preempting[type] - queue.max[type];
    std::int64_t over_guarantee = 0;
    for (const Queue* level = &queue; level != nullptr; level = level->parent) {
      if (!level->guaranteed.Has(type)) continue;
      over_guarantee = std::max(over_guarantee, level->allocated[type] - level->guaranteed[type]);
    }
    if (over_max > 0) target.Set(type, over_guarantee > 0 ? std::min(over_max, over_guarantee) : over_max);
  }
  return target;
}

// How much of its parent's target a child bears, relative to its siblings.
// Go: getChildQueuesPreemptableResource (quota_preemptor.go)
Resources WeightOf(const Queue& child) {
  Resources weight;
  if (child.guaranteed.empty()) return Resources(child.allocated).Prune();
  if (child.allocated.FitsOpen(child.guaranteed)) return weight;
  for (const ResourceType type : child.guaranteed.types()) {
    weight.Set(type, std::abs(child.guaranteed[type] - child.allocated[type]));
  }
  return weight;
}

// Go: QuotaPreemptionContext.filterAllocations (quota_preemptor.go)
void AddQuotaCandidates(const Core& core, const Queue& queue, const Resources& target, std::vector<AskId>& candidates) {
  const bool skips_useless = core.fixes.Has(Fix::kQuotaSkipsUselessVictims);
  const auto counted_types = [&](const Resources& size) { return skips_useless ? size.PositiveTypes() : size.types(); };
  for (const auto& [tier, members] : queue.victim_tiers) {
    std::ranges::copy_if(members, std::back_inserter(candidates), [&](AskId id) {
      const Ask& ask = core.asks[id];
      return !ask.required_node && !ask.released && !(counted_types(*ask.size) & target.types()).empty();
    });
  }
  if (queue.leaf && !core.fixes.Has(Fix::kQuotaReachesMax)) return;
  for (const Queue* child : queue.children) AddQuotaCandidates(core, *child, target, candidates);
}

// Go: SortAllocationsBasedOnAsk (preemption_utilities.go)
std::vector<AskId> QuotaVictimsInOrder(const Core& core, const Queue& queue, const Resources& target) {
  std::vector<AskId> candidates;
  AddQuotaCandidates(core, queue, target, candidates);
  // YuniKorn's order is the wrong way round: opted-out pods and originators come first.
  const int direction = core.fixes.Has(Fix::kQuotaVictimOrder) ? 1 : -1;
  std::ranges::sort(candidates, {}, [&](AskId id) {
    const Ask& ask = core.asks[id];
    const TypeSet wanted = ask.size->types() & target.types();
    return std::tuple(direction * ask.victim_tier().protection, -100 * wanted.size() / ask.size->types().size(),
                      ask.priority, -(ask.created + 1h) / 1h, (*ask.size)[*wanted.begin()],
                      core.draws.At("core.quota.tie", ask.key).bits());
  });
  return candidates;
}

// The victims of one run of quota preemption, in the order in which they were chosen.
class QuotaVictims {
 public:
  explicit QuotaVictims(const Core& core) : core_(core), freed_(core.queues.size()) {}

  const std::vector<AskId>& ids() const { return ids_; }
  bool Has(AskId id) const { return chosen_.contains(id); }
  void Add(AskId id) {
    ids_.push_back(id);
    chosen_.insert(id);
    for (const Queue* queue = &LeafOf(id); queue != nullptr; queue = queue->parent) freed_[queue->index] += SizeOf(id);
  }
  void Remove(AskId id) {
    std::erase(ids_, id);
    chosen_.erase(id);
    for (const Queue* queue = &LeafOf(id); queue != nullptr; queue = queue->parent) freed_[queue->index] -= SizeOf(id);
  }

  // What the queue uses once these and all earlier victims are gone.
  Resources LeftIn(const Queue& queue) const { return queue.allocated - queue.preempting - freed_[queue.index]; }

  bool GuaranteesCanSpare(AskId id) const {
    if (Planted(Bug::kQuotaIgnoresGuarantees)) return true;
    for (const Queue* queue = &LeafOf(id); queue != nullptr; queue = queue->parent) {
      const Resources slack = LeftIn(*queue) - SizeOf(id) - queue->guaranteed;
      if (!(slack.NegativeTypes() & queue->guaranteed.types() & SizeOf(id).PositiveTypes()).empty()) return false;
    }
    return true;
  }

 private:
  const Queue& LeafOf(AskId id) const { return core_.LeafOf(core_.asks[id]); }
  const Resources& SizeOf(AskId id) const { return *core_.asks[id].size; }

  const Core& core_;
  std::vector<AskId> ids_;
  std::set<AskId> chosen_;
  // By the queue's index.
  std::vector<Resources> freed_;
};

// Go: QuotaPreemptionContext.preemptVictims (quota_preemptor.go)
void ChooseInLeaf(const Core& core, const Queue& leaf, const Resources& target, QuotaVictims& victims) {
  YKCHAOS_CHECK(target.NegativeTypes().empty());
  if (target.IsZero()) return;
  Resources total;
  for (const AskId id : QuotaVictimsInOrder(core, leaf, target)) {
    if (!(Planted(Bug::kQuotaTakesOneTooMany) ? total : total + *core.asks[id].size).FitsOpen(target)) continue;
    if (core.fixes.Has(Fix::kQuotaKeepsGuarantees) && !victims.GuaranteesCanSpare(id)) continue;
    total += *core.asks[id].size;
    victims.Add(id);
  }
}

// YuniKorn rounds each child's share down, and takes no pod that frees more than is left of the target on any type. So
// it can stop above the max. This takes more pods, and then spares those that the later ones have made needless.
void ChooseUntilWithinMax(const Core& core, const Queue& queue, QuotaVictims& victims) {
  const auto helps = [&](AskId id) {
    const TypeSet over = (victims.LeftIn(queue) - queue.max).PositiveTypes() & queue.max.types();
    return !(over & core.asks[id].size->PositiveTypes()).empty();
  };
  const std::vector<AskId> candidates = QuotaVictimsInOrder(core, queue, TargetOf(queue));
  for (bool has_added = true; has_added;) {
    has_added = false;
    for (const AskId id : candidates) {
      if (victims.Has(id) || !helps(id) || !victims.GuaranteesCanSpare(id)) continue;
      victims.Add(id);
      has_added = true;
    }
    for (std::size_t i = candidates.size(); !Planted(Bug::kQuotaTakesOneTooMany) && i-- > 0;) {
      if (!victims.Has(candidates[i])) continue;
      victims.Remove(candidates[i]);
      if (helps(candidates[i])) victims.Add(candidates[i]);
    }
  }
}

// Go: QuotaPreemptionContext.tryPreemption, getChildQueuesPreemptableResource (quota_preemptor.go)
void ChooseUnder(const Core& core, const Queue& queue, const Resources& target, QuotaVictims& victims) {
  if (queue.leaf) {
    ChooseInLeaf(core, queue, target, victims);
    return;
  }
  core.Note(Probe::kQuotaSplit);
  Resources total_weight;
  for (const Queue* child : queue.children) total_weight += WeightOf(*child);
  for (const Queue* child : queue.children) {
    const Resources weight = WeightOf(*child);
    Resources share;
    for (const ResourceType type : weight.types() & target.types()) {
      const double fraction =
          static_cast<double>(weight[type]) / static_cast<double>(std::max<std::int64_t>(total_weight[type], 1));
      share.Set(type, static_cast<std::int64_t>(std::floor(fraction * static_cast<double>(target[type]))));
    }
    if (!weight.empty()) ChooseUnder(core, *child, share, victims);
  }
}

void PreemptUnder(Core& core, const Queue& queue, const Resources& target) {
  QuotaVictims victims(core);
  ChooseUnder(core, queue, target, victims);
  if (core.fixes.Has(Fix::kQuotaReachesMax)) ChooseUntilWithinMax(core, queue, victims);
  core.Note(Probe::kQuotaPreempts, !victims.ids().empty());
  MarkVictims(core, victims.ids(), {}, PreemptionKind::kQuota);
}

}  // namespace

// Go: Queue.setPreemptionTime (queue.go)
void RetimeQuotaPreemption(Core& core, Queue& queue, const Resources& old_max, Duration old_delay) {
  const Duration delay = queue.settings.quota_preemption_delay;
  // YuniKorn keeps a deadline whose delay has been taken away. It sets none for a queue's first max, nor for a max that
  // is cut on one type and raised or first set on another.
  const bool follows_config = core.fixes.Has(Fix::kQuotaTimerFollowsConfig);
  if (delay == 0s && follows_config) queue.quota_due_at = kNever;
  if (delay == 0s) return;
  const bool same_max = queue.max.SameAmounts(old_max);
  const bool starts = same_max ? old_delay == 0s : queue.max.FitsStrict(old_max);
  if (!IsOverMax(queue)) {
    queue.quota_due_at = kNever;
  } else if (queue.quota_due_at != kNever) {
    core.Note(Probe::kQuotaRetimed);
    SetDeadline(core, queue, queue.quota_due_at + delay - old_delay);
  } else if (starts || (follows_config && IsCut(old_max, queue.max))) {
    SetDeadline(core, queue, core.now + (Planted(Bug::kQuotaDelayIgnored) ? 0s : delay));
  }
}

// Go: Queue.IncAllocatedResource (queue.go)
void WatchQuotasOnPath(Core& core, Queue& leaf) {
  for (Queue* queue = &leaf; queue != nullptr && core.config->quota_preemption_enabled; queue = queue->parent) {
    const Duration delay = queue->settings.quota_preemption_delay;
    if (delay > 0s && queue->quota_due_at == kNever && !queue->IsDynamic() && IsOverMax(*queue)) {
      SetDeadline(core, *queue, core.now + delay);
    }
  }
}

// Go: Queue.tryAcquirePreemption (queue.go)
void ReviewQuotasOnPath(Core& core, const Queue& leaf) {
  for (const Queue* queue = &leaf; queue != nullptr; queue = queue->parent) {
    if (queue->quota_due_at != kNever && !IsOverMax(*queue))
      core.RequestScan(Timer::Kind::kQuotaScan, kScanPeriod, core.now);
  }
}

// Go: Queue.TryQuotaPreemption, Queue.tryAcquirePreemption (queue.go)
void ScanQuotas(Core& core, Queue& queue) {
  if (!core.config->quota_preemption_enabled) return;
  if (!IsOverMax(queue)) queue.quota_due_at = kNever;
  if (queue.quota_due_at > core.now) {
    for (Queue* child : queue.children) ScanQuotas(core, *child);
    return;
  }
  queue.quota_due_at = kNever;
  const Resources target = TargetOf(queue);
  core.Note(Probe::kQuotaTargetEmpty, target.empty());
  const bool has_weight =
      std::ranges::any_of(queue.children, [](const Queue* child) { return !WeightOf(*child).empty(); });
  if (target.empty() && has_weight && !core.fixes.Has(Fix::kSurviveEmptyQuotaTarget)) throw Panic::kEmptyQuotaTarget;
  PreemptUnder(core, queue, target);
  // This scan has skipped the queue's children, so another one must follow.
  core.RequestScan(Timer::Kind::kQuotaScan, kScanPeriod, core.now);
}

}  // namespace ykchaos
