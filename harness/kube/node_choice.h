// A scenario's pod chooses its nodes only by a selector or by one node's name. This translates required node affinity,
// and selectors on the labels that every kubelet sets, into those two.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "harness/kube/api_objects.h"
#include "harness/kube/workload.h"

namespace ykchaos {

class NodeChoice {
 public:
  struct Group {
    NodeGroup* nodes;
    Time added{};
  };
  struct Choice {
    Labels selector;
    // The one node that the pod may run on. It is empty if the selector alone decides.
    std::string node;
  };

  explicit NodeChoice(std::vector<Group> groups) : groups_(std::move(groups)) {}

  const std::vector<Group>& groups() const { return groups_; }

  // Whether the pod's selector and affinity allow this node of the group. Taints are not checked.
  static bool Admits(const ApiPod& pod, const NodeGroup& group, int ordinal);

  // The groups that an affinity admits get a label of their own, which the selector then asks for. None if the pod
  // takes several nodes and only part of a group.
  std::optional<Choice> Choose(const ApiPod& pod);

 private:
  std::optional<Choice> Resolve(const ApiPod& pod);

  std::vector<Group> groups_;
  std::map<std::pair<Labels, std::optional<NodeAffinity>>, std::optional<Choice>> known_;
};

}  // namespace ykchaos
