#include "harness/operator/guarantees/queue_map.h"

#include <algorithm>
#include <limits>
#include <set>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "core/model/quantity.h"
#include "harness/operator/check/preemption_rights.h"
#include "harness/operator/check/resource_names.h"

namespace ykchaos {

std::optional<ResourceType> TinyType(const Resources& limit) {
  if (limit.Has(kMemory) && limit[kMemory] < kLeastPodMemory) return kMemory;
  for (const ResourceType type : {kVcore, kPods}) {
    if (limit.Has(type) && limit[type] == 0) return type;
  }
  return std::nullopt;
}

QueueMap::QueueMap(std::shared_ptr<const QueueConfig> config, ResourceTypes types, std::vector<Entrance> entrances)
    : config_(std::move(config)), types_(std::move(types)), entrances_(std::move(entrances)) {
  ReadTypes();
  queues_.Write(partition());
  ForEachQueue(partition().root,
               [&](const QueueSpec&, const std::string& path) { configured_.push_back(&queues_.Leaf(path)); });
  std::vector<OpenLeaf> open;
  for (const Entrance& entrance : entrances_) {
    if (open.empty() || open.back().queue->path != entrance.leaf) open.push_back({&queues_.Leaf(entrance.leaf)});
    open.back().entrances.push_back(entrance);
  }
  given_below_.resize(size());
  for (const PromisedQueue* queue : configured_) CountGuarantee(*queue);
  std::set<const PromisedQueue*> parents_of_dynamic;
  for (OpenLeaf& leaf : open) {
    if (leaf.queue->spec == nullptr) {
      // Placement rules can create any number of leaves, but only as many count as the parent has room to guarantee.
      if (!parents_of_dynamic.insert(leaf.queue->parent).second && !HasRoomForAnother(*leaf.queue)) continue;
      CountGuarantee(*leaf.queue);
    }
    leaves_.push_back(std::move(leaf));
  }
  under_.resize(size());
  for (const OpenLeaf& leaf : leaves_) {
    for (const PromisedQueue& queue : PathOf{*leaf.queue}) under_[queue.index].push_back(&leaf);
    AddClaims(leaf);
  }
}

void QueueMap::ReadTypes() {
  for (ResourceType type = 0; type < types_.size(); ++type) {
    const std::string name = CanBeRequested(types_.Name(type)) ? types_.Name(type) : MeantType(types_.Name(type));
    const bool is_known = !name.empty() && (types_.Find(name) || types_.size() < kMaxResourceTypes);
    meant_.push_back(is_known ? std::optional(types_.Intern(name)) : std::nullopt);
  }
}

Resources QueueMap::MeantGuarantee(const PromisedQueue& queue) const {
  Resources meant;
  for (const ResourceType written : queue.guaranteed.PositiveTypes()) {
    const std::optional<ResourceType> type = meant_[written];
    if (!type || (*type != written && queue.guaranteed.Has(*type))) continue;
    // Only under its right name is a number of CPUs read as millicores.
    const std::int64_t scale = *type == kVcore && written != kVcore ? kCpu : 1;
    // Sums of these must not overflow.
    meant.Set(*type, std::min(queue.guaranteed[written], (std::int64_t{1} << 53) / scale) * scale);
  }
  return meant;
}

// Its ancestors must have been counted, and nothing below it.
void QueueMap::CountGuarantee(const PromisedQueue& queue) {
  Resources growth = MeantGuarantee(queue);
  for (const PromisedQueue* above = queue.parent; above != nullptr; above = above->parent) {
    const Resources before = MeantGuarantee(*above).RaiseTo(given_below_[above->index]);
    given_below_[above->index] += growth;
    growth = MeantGuarantee(*above).RaiseTo(given_below_[above->index]) - before;
  }
}

bool QueueMap::HasRoomForAnother(const PromisedQueue& dynamic_leaf) const {
  for (const PromisedQueue& above : PathOf{*dynamic_leaf.parent}) {
    const Resources sum = GivenBelow(above) + MeantGuarantee(dynamic_leaf);
    if (!sum.FitsOpen(above.guaranteed) || !sum.FitsOpen(above.max)) return dynamic_leaf.guaranteed.empty();
  }
  return true;
}

void QueueMap::AddClaims(const OpenLeaf& leaf) {
  const PromisedQueue* owner = NearestGuarantee(*leaf.queue);
  if (owner == nullptr) return;
  Resources promised = MeantGuarantee(*owner).SubtractOnOwnTypes(GivenBelow(*owner));
  // Nodes do not run out of pod slots, or of a few bytes, before they run out of the rest.
  if (promised.types().size() > 1) promised.Erase(kPods);
  if (promised.types().size() > 1 && promised[kMemory] < kLeastPodMemory) promised.Erase(kMemory);
  for (const ResourceType type : promised.PositiveTypes()) {
    std::int64_t amount = promised[type];
    for (const PromisedQueue* queue = leaf.queue; queue != owner; queue = queue->parent) {
      if (queue->max.Has(type)) amount = std::min(amount, queue->max[type]);
    }
    if (amount > 0)
      claims_.push_back({&leaf, owner, type, type == kMemory ? std::max(amount, kLeastPodMemory) : amount});
  }
}

Setting AmountSetting(const QueueMap& map, const PromisedQueue& queue, Setting::Kind kind, ResourceType type) {
  const bool is_max = kind == Setting::Kind::kMax || kind == Setting::Kind::kTinyMax;
  const std::string part = is_max ? "max" : "guaranteed";
  const std::string& name = map.types().Name(type);
  const std::int64_t amount = (is_max ? queue.max : queue.guaranteed)[type];
  const std::string written =
      type == kMemory && amount < kLeastPodMemory ? std::to_string(amount) : FormatQuantity(amount, type);
  return QuotaSetting(queue, kind, name, part + "." + name, fmt::format("{} {}: {}", part, name, written));
}

}  // namespace ykchaos
