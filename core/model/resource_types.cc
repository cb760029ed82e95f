#include "core/model/resource_types.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/model/quantity.h"

namespace ykchaos {

std::optional<ResourceType> ResourceTypes::Find(std::string_view name) const {
  const auto found = std::ranges::find(names_, name);
  if (found == names_.end()) return std::nullopt;
  return static_cast<ResourceType>(found - names_.begin());
}

ResourceType ResourceTypes::Intern(std::string_view name) {
  if (const std::optional<ResourceType> type = Find(name)) return *type;
  if (names_.size() == kMaxResourceTypes) {
    throw BadValue(fmt::format("'{}' is one resource type too many; the limit is {}, with cpu, memory and pods", name,
                               kMaxResourceTypes));
  }
  names_.emplace_back(name);
  return static_cast<ResourceType>(names_.size() - 1);
}

std::string ResourceTypes::Describe(const Resources& resources) const {
  TypeSet shown = resources.PositiveTypes() | resources.NegativeTypes();
  if (shown.size() > 1) shown.Remove(kPods);
  std::vector<std::string> parts;
  for (const ResourceType type : shown) {
    parts.push_back(fmt::format("{} {}", KubernetesName(type), FormatQuantity(resources[type], type)));
  }
  return parts.empty() ? "nothing" : Join(parts);
}

}  // namespace ykchaos
