// The two notations for an amount. Both give millicores for kVcore and whole units for every other type.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/model/resources.h"

namespace ykchaos {

// As in a pod or a node: "500m", "1.5", "2Gi", "1e3". Rounds up. Throws BadValue, for a negative amount too.
std::int64_t ParseKubernetesQuantity(std::string_view text, ResourceType type);

// As in a queue config: digits and a suffix, with no sign, fraction or exponent. Throws BadValue.
std::int64_t ParseConfigQuantity(std::string_view text, ResourceType type);

// A text that both notations read back exactly.
std::string FormatQuantity(std::int64_t amount, ResourceType type);

}  // namespace ykchaos
