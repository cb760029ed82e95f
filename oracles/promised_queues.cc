#include "oracles/promised_queues.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace ykchaos {
namespace {

void Promise(PromisedQueue& queue, const QueueQuota& quota) {
  queue.guaranteed = EffectiveLimit(quota.guaranteed);
  queue.max = EffectiveLimit(quota.max);
  queue.max_applications = quota.max_applications;
  queue.properties = quota.properties;
  if (queue.spec != nullptr && queue.parent != nullptr) {
    queue.properties = InheritProperties(queue.parent->properties, quota.properties);
  }
  queue.settings = {};
  queue.settings.Apply(queue.properties);
}

void PromiseAsDynamic(PromisedQueue& leaf) {
  const PromisedQueue* giver = leaf.parent;
  while (giver != nullptr && giver->child_template == nullptr) giver = giver->parent;
  Promise(leaf, giver == nullptr ? QueueQuota() : *giver->child_template);
}

}  // namespace

void PromisedQueues::Write(const PartitionConfig& config) {
  config_ = &config;
  for (auto& [path, queue] : queues_) {
    queue.dropped = queue.dropped || queue.spec != nullptr;
    queue.spec = nullptr;
    queue.limits = {};
  }
  Write(Intern("root"), config.root);
}

void PromisedQueues::Write(PromisedQueue& queue, const QueueSpec& spec) {
  queue.spec = &spec;
  queue.dropped = false;
  queue.limits = spec.limits;
  queue.child_template = spec.child_template.empty() ? nullptr : &spec.child_template;
  Promise(queue, spec.quota);
  for (const QueueSpec& child : spec.children) Write(Intern(queue.path + "." + Lower(child.name)), child);
}

PromisedQueue& PromisedQueues::Intern(std::string_view path) {
  if (const auto found = queues_.find(path); found != queues_.end()) return found->second;
  const std::size_t dot = path.rfind('.');
  const PromisedQueue* parent = dot == std::string_view::npos ? nullptr : &Intern(path.substr(0, dot));
  PromisedQueue& queue = queues_[std::string(path)];
  queue.path = path;
  queue.index = queues_.size() - 1;
  queue.parent = parent;
  return queue;
}

const PromisedQueue& PromisedQueues::Leaf(std::string_view path) {
  const bool is_new = !queues_.contains(path);
  PromisedQueue& leaf = Intern(path);
  if (is_new && path != kRecoveryQueue) PromiseAsDynamic(leaf);
  return leaf;
}

void PromisedQueues::NoteNewApplication(std::string_view path) {
  const auto found = queues_.find(path);
  if (found != queues_.end() && std::exchange(found->second.dropped, false)) PromiseAsDynamic(found->second);
}

void PromisedQueues::NoteMadeByRule(std::string_view path, bool config_is_in_flight) {
  // A draining queue gets no new child. So if a reload dropped an ancestor, the core has removed that too, and has
  // made it again as a dynamic parent with no settings.
  for (const PromisedQueue* above = Intern(path).parent; above != nullptr; above = above->parent) {
    PromisedQueue& parent = Intern(above->path);
    if (config_is_in_flight || !std::exchange(parent.dropped, false)) continue;
    parent.child_template = nullptr;
    Promise(parent, {});
  }
  PromisedQueue& leaf = Intern(path);
  if (leaf.spec != nullptr || path == kRecoveryQueue) return;
  leaf.dropped = false;
  PromiseAsDynamic(leaf);
}

void PromisedQueues::NoteNamespace(std::string_view path, const NamespaceQuota& quota) {
  PromisedQueue& leaf = Intern(path);
  if (leaf.spec != nullptr || path == kRecoveryQueue) return;
  if (quota.max_applications > 0) leaf.max_applications = quota.max_applications;
  if (!quota.SetsAmounts()) return;
  leaf.max = EffectiveLimit(quota.max);
  leaf.guaranteed = EffectiveLimit(quota.guaranteed);
}

Duration PromisedQueues::LongestBackoff() const {
  Duration longest = 0s;
  for (const auto& [path, queue] : queues_) {
    if (queue.settings.backoff_threshold > 0) longest = std::max(longest, queue.settings.backoff_delay);
  }
  return longest;
}

Duration PromisedQueues::LongestQuotaDelay() const {
  Duration longest = 0s;
  if (!config_->quota_preemption_enabled) return longest;
  for (const auto& [path, queue] : queues_) longest = std::max(longest, queue.settings.quota_preemption_delay);
  return longest;
}

const PromisedQueue& CommonAncestor(const PromisedQueue& one, const PromisedQueue& other) {
  const PromisedQueue* common = &one;
  while (!common->Holds(other)) common = common->parent;
  return *common;
}

std::int64_t RankBelow(const PromisedQueue* top, const PromisedQueue& leaf, std::int64_t priority) {
  for (const PromisedQueue* queue = &leaf; queue != top; queue = queue->parent)
    priority = queue->settings.priority_offset + (queue->settings.priority_fence ? 0 : priority);
  return priority;
}

}  // namespace ykchaos
