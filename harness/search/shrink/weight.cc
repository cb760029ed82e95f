#include "harness/search/shrink/weight.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <variant>

namespace ykchaos {
namespace {

constexpr std::int64_t kPodWeight = 1000;
constexpr std::int64_t kStepWeight = 600;
constexpr std::int64_t kQueueWeight = 200;
constexpr std::int64_t kSettingWeight = 60;

std::int64_t Settings(std::initializer_list<bool> are_set) {
  return kSettingWeight * std::ranges::count(are_set, true);
}

std::int64_t Magnitude(std::int64_t number) {
  constexpr std::int64_t kSmall = 16;
  return number <= kSmall ? number
                          : kSmall + static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(number)));
}

std::int64_t Weigh(Duration time) {
  if (time % 5s == 0s) return Magnitude(time / 5s) * 2;
  if (time == 1s) return 1;
  return Magnitude(time / 1s) + (time % 1s == 0s ? 10 : 30);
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
  std::int64_t weight =
      kQueueWeight + Weigh(queue.quota) + Weigh(queue.child_template) + Settings({!queue.admin_acl.empty()});
  for (const Limit& limit : queue.limits) weight += kQueueWeight + Weigh(limit.max);
  for (const QueueSpec& child : queue.children) weight += Weigh(child);
  return weight;
}

std::int64_t Weigh(const QueueConfig& config) {
  std::int64_t weight = 0;
  for (const PartitionConfig& partition : config.partitions) {
    weight += Weigh(partition.root) + kQueueWeight * std::ssize(partition.placement_rules) +
              Settings({partition.quota_preemption_enabled, !partition.node_sort_type.empty(),
                        !partition.node_sort_weights.empty()});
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

std::int64_t Weigh(const Submit& submit) {
  const PodSpec& pod = submit.pod;
  std::int64_t weight = kPodWeight * submit.count + Weigh(pod.request) + Weigh(pod.grace) + std::ssize(pod.name) +
                        Settings({pod.app != pod.name,
                                  pod.submitter != Submitter(),
                                  !pod.submitter.groups.empty(),
                                  pod.priority != 0,
                                  !pod.preemptible,
                                  !pod.may_preempt,
                                  !pod.node.empty(),
                                  !pod.selector.empty(),
                                  !pod.tolerations.empty(),
                                  pod.daemon,
                                  pod.foreign,
                                  pod.is_static,
                                  pod.duration.has_value(),
                                  pod.grace > 0s,
                                  pod.recreate,
                                  pod.IsReplacedUnderNewName(),
                                  pod.bound,
                                  submit.job != JobPolicy(),
                                  pod.foreign && !pod.queue.empty(),
                                  !submit.running.empty(),
                                  submit.completions > 0,
                                  submit.ordered,
                                  !submit.driver.empty()});
  if (pod.duration) weight += Weigh(*pod.duration);
  if (!pod.gang) return weight;
  const TaskGroup& group = pod.gang->groups[pod.gang->FindGroup(pod.task_group)];
  return weight + kPodWeight / 2 * group.min_member + Weigh(pod.gang->timeout.value_or(0s)) +
         Settings({group.size != pod.request, group.name != "g", pod.gang->timeout.has_value(),
                   pod.gang->style == GangStyle::kHard});
}

std::int64_t Weigh(const ChangePods& change) { return Settings({change.pods != "*"}); }
std::int64_t Weigh(const ChangeNode& change) { return Settings({change.how != ChangeNode::How::kCordon}); }
std::int64_t Weigh(const AddNodes& added) { return Weigh(added.nodes); }
std::int64_t Weigh(const Flap& flap) { return Weigh(flap.down); }
std::int64_t Weigh(const Reload& reload) { return Weigh(*reload.queues); }
std::int64_t Weigh(const Restart& restart) { return Weigh(restart.down); }
std::int64_t Weigh(const Outage& outage) { return Weigh(outage.down); }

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
    weight += kStepWeight + Weigh(step.at) + Weigh(step.after) +
              std::visit([](const auto& action) { return Weigh(action); }, step.action);
  }
  for (const FaultSpec& fault : scenario.faults) weight += Weigh(fault);
  return weight;
}

}  // namespace ykchaos
