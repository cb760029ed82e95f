// A pod's required node affinity, matched as Kubernetes matches it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/enum_names.h"
#include "core/model/cluster_spec.h"

namespace ykchaos {

enum class NodeOperator : std::uint8_t { kIn, kNotIn, kExists, kDoesNotExist, kGt, kLt };
inline constexpr auto kNodeOperators =
    NameEnum<NodeOperator>("operator", "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt");

struct NodeRequirement {
  auto operator<=>(const NodeRequirement&) const = default;

  // It is about the node's name, and not about a label.
  bool is_field = false;
  std::string key;
  NodeOperator op = NodeOperator::kIn;
  std::vector<std::string> values;
};

struct NodeAffinity {
  bool Admits(const std::string& node, const Labels& labels) const;
  auto operator<=>(const NodeAffinity&) const = default;

  // A node must meet every requirement of one of these.
  std::vector<std::vector<NodeRequirement>> terms;
};

}  // namespace ykchaos
