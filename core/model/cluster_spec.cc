#include "core/model/cluster_spec.h"

#include <algorithm>

#include <fmt/core.h>

namespace ykchaos {

namespace {

bool LabelsSuit(const PodSpec& pod, const NamedNode& node) {
  const auto has = [&](const Labels::value_type& label) {
    const std::string* value = node.Label(label.first);
    return value != nullptr && *value == label.second;
  };
  return std::ranges::all_of(pod.selector, has) && Admits(pod.node_affinity, node);
}

}  // namespace

const std::string* NamedNode::Label(const std::string& key) const {
  static const std::string kLinux = "linux";
  if (const std::string* own = FindLabel(spec.labels, key)) return own;
  if (key == kHostnameLabel || key == kNodeNameField) return &name;
  return key == kOsLabel ? &kLinux : nullptr;
}

bool Admits(const NodeAffinity& affinity, const NamedNode& node) {
  const auto is_met = [&](const LabelRequirement& requirement) {
    return requirement.IsMetBy(node.Label(requirement.key));
  };
  return affinity.empty() || std::ranges::any_of(affinity, [&](const LabelSelector& term) {
           return !term.requirements.empty() && std::ranges::all_of(term.requirements, is_met);
         });
}

bool Selects(const PodSpec& pod, const NamedNode& node) {
  return (pod.node.empty() || pod.node == node.name) && LabelsSuit(pod, node);
}

bool SelectsAndTolerates(const PodSpec& pod, const NamedNode& node) {
  return LabelsSuit(pod, node) && FirstUntolerated(node.spec.taints, pod.tolerations) == nullptr;
}

PodSpec PlaceholderFor(const PodSpec& originator, const TaskGroup& group) {
  PodSpec placeholder = originator;
  placeholder.name = fmt::format("tg-{:.28}-{:.20}", originator.app, group.name);
  placeholder.request = group.size;
  placeholder.task_group = group.name;
  placeholder.selector = group.selector.value_or(originator.selector);
  placeholder.tolerations = group.tolerations.value_or(originator.tolerations);
  placeholder.node_affinity = group.node_affinity.value_or(originator.node_affinity);
  placeholder.relations = group.relations;
  placeholder.host_ports.clear();
  placeholder.placeholder = true;
  placeholder.duration.reset();
  placeholder.grace = 0s;
  placeholder.recreate = false;
  placeholder.bound = false;
  return placeholder;
}

}  // namespace ykchaos
