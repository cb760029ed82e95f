#include "harness/operator/check/resource_names.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.h"

namespace ykchaos {

bool CanBeRequested(std::string_view type) {
  // Kubernetes wants a domain in every other name, and the shim turns `cpu` into `vcore`.
  return type == "vcore" || type == "memory" || type == "pods" || type == "ephemeral-storage" ||
         type.starts_with("hugepages-") || type.find('/') != std::string_view::npos;
}

std::string MeantType(std::string_view type) {
  constexpr auto kHints = std::to_array<std::pair<std::string_view, std::string_view>>({{"gpu", "nvidia.com/gpu"},
                                                                                        {"cpu", "vcore"},
                                                                                        {"cor", "vcore"},
                                                                                        {"vc", "vcore"},
                                                                                        {"stor", "ephemeral-storage"},
                                                                                        {"disk", "ephemeral-storage"},
                                                                                        {"mem", "memory"},
                                                                                        {"mor", "memory"},
                                                                                        {"ram", "memory"},
                                                                                        {"pod", "pods"}});
  const std::string lower = Lower(type);
  const auto* hint =
      std::ranges::find_if(kHints, [&](const auto& entry) { return lower.find(entry.first) != std::string::npos; });
  return hint == kHints.end() ? "" : std::string(hint->second);
}

}  // namespace ykchaos
