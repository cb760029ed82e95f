// Go: core/pkg/common/resources/resources.go, core/pkg/scheduler/objects/{queue.go,sorters.go}
#include "core/scheduler/ordering.h"

#include <array>
#include <functional>
#include <limits>
#include <tuple>
#include <utility>

#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {
namespace {

// Go: Queue.recalculatePriority, priorityValueByPolicy (queue.go)
std::int64_t PriorityOf(const Core& core, const Queue& queue, bool as_told_to_parent = false) {
  using Limits = std::numeric_limits<std::int32_t>;
  const bool may_be_stale = as_told_to_parent && !core.fixes.Has(Fix::kReloadUpdatesPriorities);
  const bool is_fence = may_be_stale ? queue.told_fence : queue.settings.priority_fence;
  const std::int32_t offset = may_be_stale ? queue.told_offset : queue.settings.priority_offset;
  if (is_fence && !Planted(Bug::kQueueOrderIgnoresFence)) return offset;
  std::int64_t highest = Limits::min();
  const bool is_first_highest =
      queue.settings.sort_by_priority && !queue.order_is_stale && !Planted(Bug::kApplicationPriorityIgnored);
  for (const Application* app : queue.waiting) {
    highest = std::max<std::int64_t>(highest, app->TopPriority());
    if (is_first_highest) break;
  }
  for (const Queue* child : queue.children) {
    if (child->pending_count > 0) highest = std::max(highest, PriorityOf(core, *child, true));
  }
  return std::clamp<std::int64_t>(highest + offset, Limits::min(), Limits::max());
}

// The queue's largest usage of any type, as a share of its guarantee. For a type that has no guarantee it is a share of
// the nearest max at or above `measured_by`.
// Go: getFairShare (resources.go), Queue.GetFairMaxResource (queue.go)
double ShareOf(const Queue& queue, const Queue& measured_by) {
  double largest = 0;
  for (const ResourceType type : queue.allocated.PositiveTypes()) {
    const Resources* whole = &queue.guaranteed;
    std::int64_t excess = 0;
    for (const Queue* level = &measured_by; level != nullptr && !whole->Has(type); level = level->parent) {
      whole = &level->max;
      excess = level->excess[type];
    }
    if (!whole->Has(type)) continue;
    const auto denominator = static_cast<double>((*whole)[type] - excess);
    largest = std::max(largest, denominator > 0 ? static_cast<double>(queue.allocated[type]) / denominator : 1.0);
  }
  return largest;
}

struct Sibling {
  Queue* queue;
  std::int64_t priority;
  std::uint64_t shuffle;
  // By its own max.
  double share;
};

// Go: sortQueuesByPriorityAndFairness, sortQueuesByFairnessAndPriority (sorters.go)
bool SiblingBefore(bool priority_first, const Sibling& left, double left_share, const Sibling& right,
                   double right_share) {
  if (priority_first && left.priority != right.priority) return left.priority > right.priority;
  if (left_share != right_share) return (left_share < right_share) != Planted(Bug::kFullestQueueFirst);
  if (left.priority != right.priority) return left.priority > right.priority;
  return right.queue->pending.FitsStrict(left.queue->pending) && !right.queue->pending.SameAmounts(left.queue->pending);
}

// Each type's share of the guarantee, or its raw amount where there is none, largest first.
// Go: CompUsageRatio (resources.go)
std::array<double, kMaxResourceTypes> UsageOf(const Application& app) {
  std::array<double, kMaxResourceTypes> shares{};
  std::size_t count = 0;
  for (const ResourceType type : app.allocated.PositiveTypes()) {
    const std::int64_t whole = std::max<std::int64_t>(app.leaf->guaranteed[type], 1);
    shares[count++] = static_cast<double>(app.allocated[type]) / static_cast<double>(whole);
  }
  std::ranges::sort(std::span(shares).first(count), std::greater());
  return shares;
}

// Whether a queue's share can depend on which sibling's max it is measured by.
bool DoMaximaDiffer(const std::vector<Queue*>& siblings) {
  TypeSet unguaranteed;
  for (const Queue* queue : siblings) {
    for (const ResourceType type : queue->allocated.types()) {
      if (!queue->guaranteed.Has(type)) unguaranteed.Add(type);
    }
  }
  const Resources& first = siblings.front()->max;
  return std::ranges::any_of(siblings, [&](const Queue* queue) {
    for (const ResourceType type : unguaranteed) {
      if (queue->max.Has(type) != first.Has(type) || queue->max[type] != first[type]) return true;
    }
    return false;
  });
}

// Go: Queue.sortQueues (queue.go)
void SortSiblings(const Core& core, const Queue& parent, std::vector<Queue*>& order) {
  const bool by_own_max = core.fixes.Has(Fix::kShareOfOwnMax) || (core.takes_shortcuts && !DoMaximaDiffer(order));
  const bool priority_first = parent.settings.sort_by_priority;
  std::vector<Sibling> siblings;
  siblings.reserve(order.size());
  for (Queue* child : order) {
    siblings.push_back({child, PriorityOf(core, *child),
                        core.draws.At("core.queue.tie", child->key, parent.results).bits(),
                        by_own_max ? ShareOf(*child, *child) : 0});
  }
  // Where each share is fixed, this leaves only ties for the sort below.
  const bool presorts = by_own_max && core.takes_shortcuts && !Planted(Bug::kFullestQueueFirst);
  std::ranges::sort(siblings, [&](const Sibling& left, const Sibling& right) {
    if (presorts && priority_first && left.priority != right.priority) return left.priority > right.priority;
    if (presorts && left.share != right.share) return left.share < right.share;
    return left.shuffle < right.shuffle;
  });
  std::ranges::transform(siblings, order.begin(), &Sibling::queue);

  // YuniKorn keeps the maxima in a slice beside the queues, and sorts only the queues. So a queue is measured by the
  // max of the queue that first stood in its position. That is no consistent order, which std::sort needs, so this is
  // an insertion sort, as Go's is for short slices.
  const auto share_at = [&](std::size_t i) {
    return by_own_max ? siblings[i].share : ShareOf(*siblings[i].queue, *order[i]);
  };
  for (std::size_t sorted = 1; sorted < siblings.size(); ++sorted) {
    for (std::size_t i = sorted; i > 0; --i) {
      if (!SiblingBefore(priority_first, siblings[i], share_at(i), siblings[i - 1], share_at(i - 1))) break;
      std::swap(siblings[i], siblings[i - 1]);
    }
  }
  std::ranges::transform(siblings, order.begin(), &Sibling::queue);
}

}  // namespace

const std::vector<Queue*>& ChildrenInOrder(const Core& core, const Queue& parent) {
  std::vector<Queue*>& order = parent.notes.children_in_order;
  if (std::exchange(parent.notes.children_sorted, core.changes) == core.changes && core.takes_shortcuts) return order;
  order.clear();
  for (Queue* child : parent.children) {
    if (child->pending_count > 0) order.push_back(child);
  }
  if (order.size() > 1) SortSiblings(core, parent, order);
  return order;
}

// Go: sortApplications (sorters.go)
bool ApplicationBefore(const Queue& leaf, const Application& left, const Application& right) {
  const bool priority_differs = left.TopPriority() != right.TopPriority();
  if (!priority_differs || !leaf.settings.sort_by_priority || Planted(Bug::kApplicationPriorityIgnored)) {
    if (Planted(Bug::kNewestApplicationFirst) && !leaf.settings.fair_applications)
      return left.submitted > right.submitted;
    const std::partial_ordering by_policy = leaf.settings.fair_applications && !Planted(Bug::kFairLeafSortsByAge)
                                                ? UsageOf(left) <=> UsageOf(right)
                                                : left.submitted <=> right.submitted;
    if (std::is_neq(by_policy)) return std::is_lt(by_policy);
  }
  return left.TopPriority() > right.TopPriority();
}

// Go: Queue.sortApplications (queue.go)
void SortWaitingApplications(Queue& leaf) {
  if (!std::exchange(leaf.order_is_stale, false)) return;
  leaf.notes.standstill.turns_are_stale = true;
  const auto before = [&](const Application* left, const Application* right) {
    if (ApplicationBefore(leaf, *left, *right)) return true;
    return !ApplicationBefore(leaf, *right, *left) && std::tie(left->key, left->id) < std::tie(right->key, right->id);
  };
  // Most are still in order, and for those an insertion sort makes one comparison.
  for (auto next = leaf.waiting.begin(); next != leaf.waiting.end(); ++next) {
    if (next != leaf.waiting.begin() && !before(next[-1], *next))
      std::rotate(std::upper_bound(leaf.waiting.begin(), next, *next, before), next, next + 1);
  }
}

}  // namespace ykchaos
