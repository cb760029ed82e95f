#include "core/model/queue_properties.h"

#include "core/base/errors.h"
#include "core/base/text.h"

namespace ykchaos {
namespace {

constexpr std::string_view kPriorityPolicy = "priority.policy";
constexpr std::string_view kPriorityOffset = "priority.offset";
constexpr std::string_view kPreemptionPolicy = "preemption.policy";

Duration PositiveDurationOr(std::string_view text, Duration fallback) {
  try {
    const Duration duration = ParseDuration(text);
    return duration > 0s ? duration : fallback;
  } catch (const BadValue&) {
    return fallback;
  }
}

PreemptionPolicy ReadPreemptionPolicy(std::string_view text) {
  const std::string policy = Lower(text);
  if (policy == "fence") return PreemptionPolicy::kFence;
  return policy == "disabled" ? PreemptionPolicy::kDisabled : PreemptionPolicy::kDefault;
}

}  // namespace

void QueueSettings::Apply(const Properties& properties) {
  constexpr QueueSettings kDefaults;
  for (const auto& [key, value] : properties) {
    if (key == "application.sort.policy") {
      fair_applications = value == "fair";
    } else if (key == "application.sort.priority") {
      sort_by_priority = Lower(value) != "disabled";
    } else if (key == kPriorityPolicy) {
      priority_fence = Lower(value) == "fence";
    } else if (key == kPriorityOffset) {
      priority_offset = ParseNumber<std::int32_t>(value).value_or(0);
    } else if (key == kPreemptionPolicy) {
      preemption_policy = ReadPreemptionPolicy(value);
    } else if (key == "preemption.delay") {
      preemption_delay = PositiveDurationOr(value, kDefaults.preemption_delay);
    } else if (key == "quota.preemption.delay") {
      quota_preemption_delay = PositiveDurationOr(value, kDefaults.quota_preemption_delay);
    } else if (key == "application.unschedasks.backoff") {
      backoff_threshold = ParseNumber<std::uint64_t>(value).value_or(0);
    } else if (key == "application.unschedasks.backoff.delay") {
      backoff_delay = PositiveDurationOr(value, kDefaults.backoff_delay);
    }
  }
}

Properties InheritProperties(const Properties& parent, const Properties& own) {
  Properties merged = own;
  for (const auto& [key, value] : parent) {
    // A child gets the value "default" for a property that is not inherited. On a reload that resets what it had.
    const bool stays_with_parent =
        key == kPriorityPolicy || key == kPriorityOffset ||
        (key == kPreemptionPolicy && ReadPreemptionPolicy(value) != PreemptionPolicy::kDisabled);
    merged.try_emplace(key, stays_with_parent ? "default" : value);
  }
  return merged;
}

}  // namespace ykchaos
