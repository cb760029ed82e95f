#include "harness/search/shrink/weight.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <variant>

#include "harness/scenario/step_keys.h"
#include "harness/search/shrink/times.h"

namespace ykchaos {
namespace {

constexpr std::int64_t kPodWeight = 1000;
constexpr std::int64_t kStepWeight = 600;
constexpr std::int64_t kQueueWeight = 200;
constexpr std::int64_t kSettingWeight = 60;

std::int64_t Settings(std::initializer_list<bool> are_set) {
  return kSettingWeight * std::ranges::count(are_set, true);
}

// Small numbers count in full. Larger ones count by their bits, so that none outweighs a pod or a step.
std::int64_t Magnitude(std::int64_t number) {
  constexpr std::int64_t kSmall = 16;
  return number <= kSmall ? number
                          : kSmall + static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(number)));
}

// Round times weigh least: 1s and multiples of 5s, and then whole seconds. A long one outweighs a setting.
std::int64_t Weigh(Duration time) {
  const std::int64_t for_length = time > kLongWait ? kQueueWeight : 0;
  if (time % 5s == 0s) return for_length + Magnitude(time / 5s) * 2;
  if (time == 1s) return 1;
  return for_length + Magnitude(time / 1s) + (time % 1s == 0s ? 10 : 30);
}

std::int64_t Weigh(const Resources& amounts) {
  std::int64_t weight = 0;
  for (const ResourceType type : amounts.types()) {
    if (type == kPods && (amounts[type] == 1 || amounts[type] == kDefaultPodsPerNode)) continue;
    const bool is_round = amounts[type] > 0 && amounts[type] % UnitOf(type) == 0;
    weight +=
        kSettingWeight + (type == kVcore ? 0 : 10) + Magnitude(amounts[type] / UnitOf(type)) + (is_round ? 0 : 20);
  }
  return weight;
}

std::int64_t Weigh(const QueueQuota& quota) {
  return Weigh(quota.guaranteed) + Weigh(quota.max) + Settings({quota.max_applications > 0}) +
         kSettingWeight * std::ssize(quota.properties);
}

std::int64_t Weigh(const QueueSpec& queue) {
  std::int64_t weight = kQueueWeight + Weigh(queue.quota) + Weigh(queue.child_template) +
                        Settings({!queue.admin_acl.empty(), !queue.submit_acl.empty() && queue.submit_acl != "*"});
  for (const Limit& limit : queue.limits) weight += kQueueWeight + Weigh(limit.max);
  for (const QueueSpec& child : queue.children) weight += Weigh(child);
  return weight;
}

std::int64_t Weigh(const QueueConfig& config) {
  std::int64_t weight = 0;
  for (const PartitionConfig& partition : config.partitions) {
    weight += Weigh(partition.root) + kQueueWeight * std::ssize(partition.placement_rules) +
              Settings({partition.quota_preemption_enabled, !partition.preemption_enabled,
                        !partition.node_sort_type.empty(), !partition.node_sort_weights.empty()});
  }
  return weight;
}

std::int64_t Weigh(const std::optional<Cue>& cue) {
  return cue ? kSettingWeight + Settings({cue->pods != "*", cue->count > 1}) + Weigh(cue->delay) : 0;
}

std::int64_t Weigh(const NodeGroup& group) {
  return kSettingWeight + kPodWeight * group.count + Weigh(group.node.capacity) +
         Settings({!group.node.labels.empty(), !group.node.taints.empty()});
}

// Covers only the keys that step_keys.cc marks kSpecial or ByHand.
std::int64_t Weigh(const Submit& submit) {
  const PodSpec& pod = submit.pod;
  const std::int64_t weight =
      kPodWeight * submit.count + Weigh(pod.request) + std::ssize(pod.name) +
      Settings({pod.app != pod.name, pod.submitter != Submitter(), pod.IsReplacedUnderNewName(),
                submit.job != JobPolicy(), pod.submitter.quota != NamespaceQuota(), pod.foreign && !pod.queue.empty()});
  if (!pod.gang) return weight;
  const TaskGroup& group = pod.gang->groups[pod.gang->FindGroup(pod.task_group)];
  return weight + kPodWeight / 2 * group.min_member + Weigh(pod.gang->timeout.value_or(0s)) +
         Settings({group.size != pod.request, group.name != "g", pod.gang->timeout.has_value(),
                   pod.gang->style == GangStyle::kHard});
}

std::int64_t Weigh(const Key& key, const Key& usual) {
  if (key.shrinking == Key::kSpecial) return 0;
  std::int64_t weight = Settings({key.presence == Key::kOptional && !IsUsual(key, usual)});
  if (const auto* glob = std::get_if<field::PodGlob>(&key.field)) weight += Settings({*glob->value != "*"});
  if (const auto* span = std::get_if<field::Span>(&key.field)) weight += Weigh(*span->value);
  if (const auto* span = std::get_if<field::OptionalSpan>(&key.field)) weight += Weigh(span->value->value_or(0s));
  return weight;
}

std::int64_t WeighAction(const StepAction& action) {
  const Keys keys = KeysOf(action);
  const Keys usual = UsualKeysOf(action);
  std::int64_t weight = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) weight += Weigh(keys[i], usual[i]);
  if (const auto* submit = std::get_if<Submit>(&action)) weight += Weigh(*submit);
  if (const Resources* amounts = AmountsOf(action)) weight += Weigh(*amounts);
  if (const auto* added = std::get_if<AddNodes>(&action)) weight += Weigh(added->nodes);
  if (const auto* reload = std::get_if<Reload>(&action)) weight += Weigh(*reload->queues);
  if (const auto* change = std::get_if<ChangeNode>(&action))
    weight += Settings({change->how != ChangeNode::How::kCordon});
  return weight;
}

std::int64_t Weigh(const FaultSpec& fault) {
  constexpr std::int64_t kWithoutLimit = 40;
  return 2 * kStepWeight + (fault.probability < 1 ? kStepWeight : 0) +
         10 * (fault.times ? Magnitude(*fault.times) : kWithoutLimit) + Weigh(fault.after) + Weigh(fault.delay) +
         Weigh(fault.from) +
         Settings({fault.objects != "*", fault.effect == Effect::kLostReply, fault.delay > 0s,
                   fault.status != kDefaultFaultStatus, fault.retry_after.has_value(), fault.from > 0s,
                   fault.until.has_value()});
}

}  // namespace

std::int64_t WeightOf(const Scenario& scenario) {
  std::int64_t weight = Weigh(*scenario.queues) + Weigh(scenario.settle);
  for (const NodeGroup& group : scenario.nodes) weight += Weigh(group);
  for (const Step& step : scenario.steps) {
    weight += kStepWeight + Weigh(step.at) + Weigh(step.after) + WeighAction(step.action);
  }
  for (const FaultSpec& fault : scenario.faults) weight += Weigh(fault);
  return weight;
}

}  // namespace ykchaos
