// Selectors of nodes and of pods, matched as Kubernetes matches them, and written as kubectl's --selector takes them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/enum_names.h"

namespace ykchaos {

using Labels = std::map<std::string, std::string>;

// Null if there is no such label.
const std::string* FindLabel(const Labels& labels, const std::string& key);

enum class LabelOperator : std::uint8_t { kIn, kNotIn, kExists, kDoesNotExist, kGt, kLt };
inline constexpr auto kLabelOperators =
    NameEnum<LabelOperator>("operator", "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt");

// As a requirement's key, this is a node's name (`matchFields`). No label's key begins with a dot.
inline constexpr std::string_view kNodeNameField = ".metadata.name";

struct LabelRequirement {
  // `value` is null if the object lacks the label.
  bool IsMetBy(const std::string* value) const;
  auto operator<=>(const LabelRequirement&) const = default;

  std::string key;
  LabelOperator op = LabelOperator::kIn;
  std::vector<std::string> values;
};

struct LabelSelector {
  // From "zone in (a,b),disk=ssd,tier!=web,gpu,!spot,cores>4". Throws BadValue.
  static LabelSelector Parse(std::string_view text);
  std::string Text() const;
  bool Matches(const Labels& labels) const {
    return std::ranges::all_of(requirements, [&](const auto& one) { return one.IsMetBy(FindLabel(labels, one.key)); });
  }
  auto operator<=>(const LabelSelector&) const = default;

  // All must be met.
  std::vector<LabelRequirement> requirements;
};

// A pod's required node affinity. A node must match one of the terms, unless there are none. An empty term matches no
// node.
using NodeAffinity = std::vector<LabelSelector>;

}  // namespace ykchaos
