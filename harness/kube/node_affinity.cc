#include "harness/kube/node_affinity.h"

#include <algorithm>
#include <optional>

#include "core/base/text.h"

namespace ykchaos {
namespace {

// `value` is null if the node lacks the label.
bool Meets(const NodeRequirement& requirement, const std::string* value) {
  if (value == nullptr) return requirement.op == NodeOperator::kNotIn || requirement.op == NodeOperator::kDoesNotExist;
  if (requirement.op == NodeOperator::kGt || requirement.op == NodeOperator::kLt) {
    const auto number = ParseNumber<std::int64_t>(*value);
    const auto bound = requirement.values.size() == 1 ? ParseNumber<std::int64_t>(requirement.values[0]) : std::nullopt;
    return number && bound && (requirement.op == NodeOperator::kGt ? *number > *bound : *number < *bound);
  }
  const bool is_listed = std::ranges::count(requirement.values, *value) > 0;
  return requirement.op == NodeOperator::kExists ||
         requirement.op == (is_listed ? NodeOperator::kIn : NodeOperator::kNotIn);
}

}  // namespace

bool NodeAffinity::Admits(const std::string& node, const Labels& labels) const {
  const auto is_met = [&](const NodeRequirement& requirement) {
    if (requirement.is_field) return Meets(requirement, &node);
    const auto label = labels.find(requirement.key);
    return Meets(requirement, label == labels.end() ? nullptr : &label->second);
  };
  // An empty term matches no node.
  return std::ranges::any_of(terms,
                             [&](const auto& term) { return !term.empty() && std::ranges::all_of(term, is_met); });
}

}  // namespace ykchaos
