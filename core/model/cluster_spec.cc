#include "core/model/cluster_spec.h"

#include <algorithm>

#include <fmt/core.h>

namespace ykchaos {

bool SelectsAndTolerates(const PodSpec& pod, const NodeSpec& node) {
  return std::ranges::includes(node.labels, pod.selector) && FirstUntolerated(node.taints, pod.tolerations) == nullptr;
}

PodSpec PlaceholderFor(const PodSpec& originator, const TaskGroup& group) {
  PodSpec placeholder = originator;
  placeholder.name = fmt::format("tg-{:.28}-{:.20}", originator.app, group.name);
  placeholder.request = group.size;
  placeholder.task_group = group.name;
  placeholder.selector = group.selector.value_or(originator.selector);
  placeholder.tolerations = group.tolerations.value_or(originator.tolerations);
  placeholder.placeholder = true;
  placeholder.duration.reset();
  placeholder.grace = 0s;
  placeholder.recreate = false;
  placeholder.bound = false;
  return placeholder;
}

}  // namespace ykchaos
