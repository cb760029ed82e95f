// The names of the resource types of one scenario or config, as YuniKorn spells them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/resources.h"

namespace ykchaos {

class ResourceTypes {
 public:
  // Throws BadValue at the seventeenth type.
  ResourceType Intern(std::string_view name);
  std::optional<ResourceType> Find(std::string_view name) const;
  std::size_t size() const { return names_.size(); }
  const std::string& Name(ResourceType type) const { return names_[type]; }

  // Kubernetes says `cpu` for `vcore`, and agrees on every other name.
  ResourceType InternKubernetes(std::string_view name) { return name == "cpu" ? kVcore : Intern(name); }
  std::string KubernetesName(ResourceType type) const { return type == kVcore ? "cpu" : Name(type); }

  // For people: "cpu 1500m, memory 2Gi". Leaves out zeros, and the pod count when there is anything else.
  std::string Describe(const Resources& resources) const;

 private:
  std::vector<std::string> names_ = {"vcore", "memory", "pods"};
};

}  // namespace ykchaos
