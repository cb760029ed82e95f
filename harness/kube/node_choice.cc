#include "harness/kube/node_choice.h"

#include <algorithm>

#include <fmt/core.h>

namespace ykchaos {
namespace {

Labels KubeletLabels(const std::string& node) {
  return {{"kubernetes.io/hostname", node}, {"kubernetes.io/os", "linux"}};
}

}  // namespace

bool NodeChoice::Admits(const ApiPod& pod, const NodeGroup& group, int ordinal) {
  const std::string name = group.NodeName(ordinal);
  Labels labels = group.node.labels;
  labels.merge(KubeletLabels(name));
  return std::ranges::includes(labels, pod.selector) && (!pod.node_affinity || pod.node_affinity->Admits(name, labels));
}

std::optional<NodeChoice::Choice> NodeChoice::Choose(const ApiPod& pod) {
  const bool names_kubelet_label =
      std::ranges::any_of(KubeletLabels(""), [&](const auto& label) { return pod.selector.contains(label.first); });
  if (!pod.node_affinity && !names_kubelet_label) return Choice{pod.selector};
  const auto [known, is_new] = known_.try_emplace({pod.selector, pod.node_affinity});
  if (is_new) known->second = Resolve(pod);
  return known->second;
}

std::optional<NodeChoice::Choice> NodeChoice::Resolve(const ApiPod& pod) {
  std::vector<NodeGroup*> whole;
  std::vector<std::string> admitted;
  bool splits_group = false;
  for (const Group& group : groups_) {
    const std::size_t before = admitted.size();
    for (int i = 0; i < group.nodes->count; ++i) {
      if (Admits(pod, *group.nodes, i)) admitted.push_back(group.nodes->NodeName(i));
    }
    if (std::cmp_equal(admitted.size() - before, group.nodes->count)) {
      whole.push_back(group.nodes);
    } else if (admitted.size() > before) {
      splits_group = true;
    }
  }
  if (splits_group) return admitted.size() == 1 ? std::optional(Choice{{}, admitted[0]}) : std::nullopt;
  if (whole.size() == groups_.size()) return Choice();
  const std::string label = fmt::format("ykchaos/node-affinity-{}", known_.size());
  for (NodeGroup* group : whole) group->node.labels[label] = "met";
  return Choice{{{label, "met"}}};
}

}  // namespace ykchaos
