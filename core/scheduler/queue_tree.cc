// Go: core/pkg/scheduler/objects/queue.go, core/pkg/scheduler/{partition.go,partition_manager.go}
#include "core/scheduler/queue_tree.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/limits.h"
#include "core/scheduler/quota_preemption.h"
#include "core/scheduler/standstill.h"
#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {
namespace {

bool IsOnPath(const Queue& queue, std::string_view path) {
  return path.starts_with(queue.path) && (path.size() == queue.path.size() || path[queue.path.size()] == '.');
}

Queue* ChildOnPath(const Queue& parent, std::string_view path) {
  const auto child = std::ranges::find_if(parent.children, [&](const Queue* queue) { return IsOnPath(*queue, path); });
  return child == parent.children.end() ? nullptr : *child;
}

// Go: Queue.addChildQueue (queue.go)
Queue& AddQueue(Core& core, Queue* parent, std::string path) {
  Queue& queue = *core.queues.emplace_back(std::make_unique<Queue>());
  queue.path = std::move(path);
  queue.key = HashName(queue.path);
  queue.index = core.queues.size() - 1;
  queue.parent = parent;
  if (parent != nullptr) parent->children.push_back(&queue);
  return queue;
}

// Go: Queue.setResources (queue.go)
void SetQuota(Queue& queue, const QueueQuota& quota) {
  queue.max_applications = quota.max_applications;
  if (queue.IsRoot()) return;
  queue.guaranteed = EffectiveLimit(quota.guaranteed);
  queue.max = EffectiveLimit(quota.max);
}

// Go: Queue.MarkQueueForRemoval (queue.go)
void Drain(Queue& queue) {
  if (queue.IsDynamic()) return;
  queue.draining = true;
  for (Queue* child : queue.children) Drain(*child);
}

// Go: PartitionContext.updateQueues (partition.go), Queue.applyConf, Queue.UpdateQueueProperties (queue.go)
void Configure(Core& core, Queue& queue, const QueueSpec& spec) {
  const Resources old_max = queue.max;
  const Duration old_quota_delay = queue.settings.quota_preemption_delay;
  const bool is_new = queue.spec == nullptr;
  const Resources old_guarantee = queue.guaranteed;
  core.Note(Probe::kQueueRetyped, !is_new && queue.leaf != spec.IsLeaf());
  queue.spec = &spec;
  queue.draining = false;
  queue.leaf = spec.IsLeaf();
  queue.order_is_stale = true;
  SetQuota(queue, spec.quota);
  if (!is_new && Planted(Bug::kReloadKeepsGuarantee)) queue.guaranteed = old_guarantee;
  if (!is_new && Planted(Bug::kReloadKeepsMax)) queue.max = old_max;

  queue.child_template = spec.child_template.empty() ? nullptr : &spec.child_template;
  if (is_new && queue.child_template == nullptr && !queue.IsRoot()) queue.child_template = queue.parent->child_template;

  queue.properties =
      queue.IsRoot() ? spec.quota.properties : InheritProperties(queue.parent->properties, spec.quota.properties);
  if (core.fixes.Has(Fix::kReloadResetsProperties)) queue.settings = {};
  queue.settings.Apply(queue.properties);
  // A parent always sorts fairly, and keeps that if a reload makes it a leaf.
  if (!queue.leaf && !core.fixes.Has(Fix::kServeRetypedQueue)) queue.settings.fair_applications = true;
  if (!is_new) RetimeQuotaPreemption(core, queue, old_max, old_quota_delay);

  for (Queue* child : queue.children) Drain(*child);
  for (const QueueSpec& child_spec : spec.children) {
    std::string path = queue.path + "." + Lower(child_spec.name);
    Queue* child = ChildOnPath(queue, path);
    Configure(core, child != nullptr ? *child : AddQueue(core, &queue, std::move(path)), child_spec);
  }
}

// Go: PartitionContext.updateNodeSortingPolicy (partition.go)
void ConfigureNodeOrder(Core& core, const PartitionConfig& config) {
  core.bin_packing = config.node_sort_type == "binpacking";
  core.node_weights.clear();
  if (config.node_sort_weights.empty() || Planted(Bug::kDefaultNodeWeightsKept))
    core.node_weights = {{kVcore, 1.0}, {kMemory, 1.0}};
  for (const auto& [name, weight] : config.node_sort_weights) {
    if (Planted(Bug::kDefaultNodeWeightsKept)) break;
    if (const std::optional<ResourceType> type = core.types.Find(name)) core.node_weights.emplace_back(*type, weight);
  }
  for (const NodeId node : core.nodes.ids()) RefreshNode(core, node);
}

}  // namespace

// Go: PartitionContext.initialPartitionFromConfig, PartitionContext.updatePartitionDetails (partition.go)
void ApplyConfig(Core& core, const PartitionConfig& config) {
  const bool is_reload = core.config != nullptr;
  core.config = &config;
  Configure(core, is_reload ? core.root() : AddQueue(core, nullptr, "root"), config.root);
  ConfigureNodeOrder(core, config);
  ConfigureLimits(core);
  for (const auto& queue : core.queues) EndStandstill(core, *queue);
  if (is_reload) RequestQueueCleanup(core);
  for (const auto& queue : core.queues)
    core.Note(Probe::kQueueRemovedInUse, queue->draining && !queue->applications.empty());
  core.journal.ConfigApplied();
}

Queue& DeepestQueueOn(const Core& core, std::string_view path) {
  Queue* queue = &core.root();
  while (Queue* child = ChildOnPath(*queue, path)) queue = child;
  return *queue;
}

// Go: PartitionContext.getQueueInternal (partition.go)
Queue* FindQueue(const Core& core, std::string_view path) {
  Queue& queue = DeepestQueueOn(core, path);
  return queue.path == path ? &queue : nullptr;
}

// Go: PartitionContext.createQueue (partition.go), Queue.applyTemplate (queue.go)
Queue* CreateDynamicLeaf(Core& core, std::string_view path) {
  Queue* queue = &DeepestQueueOn(core, path);
  if (queue->leaf || queue->draining || !IsOnPath(*queue, path)) return nullptr;
  const QueueQuota* child_template = queue->child_template;
  while (queue->path != path) {
    queue->leaf = false;
    queue->child_template = child_template;
    queue = &AddQueue(core, queue, std::string(path.substr(0, path.find('.', queue->path.size() + 1))));
  }
  if (child_template != nullptr && path != kRecoveryQueue) {
    SetQuota(*queue, *child_template);
    queue->settings.Apply(child_template->properties);
  }
  return queue;
}

// Go: partitionManager.cleanQueues (partition_manager.go)
void RemoveEmptyQueues(Queue& queue) {
  for (Queue* child : queue.children) RemoveEmptyQueues(*child);
  std::erase_if(queue.children, [](const Queue* child) {
    if (!child->children.empty() || !child->applications.empty()) return false;
    YKCHAOS_CHECK(child->pending_count == 0);
    YKCHAOS_CHECK(child->reservation_count == 0);
    YKCHAOS_CHECK(child->placeholder_count == 0);
    YKCHAOS_CHECK(child->victim_tiers.empty());
    return child->draining || child->IsDynamic();
  });
}

// Go: partitionManager.cleanRoot (partition_manager.go)
void RequestQueueCleanup(Core& core) { core.RequestScan(Timer::Kind::kQueueCleanup, 10s, core.now); }

// Go: Queue.getHeadRoom (queue.go)
Resources Headroom(const Queue& queue) {
  Resources headroom;
  for (const Queue* level = &queue; level != nullptr; level = level->parent) {
    if (Planted(Bug::kParentMaxIgnored) && level != &queue && !level->IsRoot()) continue;
    for (const ResourceType type : level->max.types()) {
      const std::int64_t left = level->max[type] - level->allocated[type];
      if (!headroom.Has(type) || left < headroom[type]) headroom.Set(type, left);
    }
  }
  return headroom;
}

Resources SettledHeadroom(const Queue& queue) {
  return Resources(queue.max)
      .SubtractOnOwnTypes(queue.allocated)
      .SubtractOnOwnTypes(queue.claimed)
      .AddOnOwnTypes(queue.preempting);
}

// Go: Queue.GetMaxResource (queue.go)
Resources EffectiveMax(const Queue& queue) {
  Resources max;
  for (const Queue* level = &queue; level != nullptr; level = level->parent) max.LowerTo(level->max);
  return max;
}

// Go: Queue.GetMaxQueueSet (queue.go)
Resources ConfiguredMax(const Queue& queue) {
  Resources max;
  for (const Queue* level = &queue; !level->IsRoot(); level = level->parent) max.LowerTo(level->max);
  return max;
}

}  // namespace ykchaos
