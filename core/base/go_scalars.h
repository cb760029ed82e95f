// Flags and numbers as YuniKorn's YAML library reads them. These throw InputError where it refuses the value.
#pragma once

#include <cstdint>

#include "core/base/yaml_value.h"

namespace ykchaos {

bool GoBool(const YamlValue& value);
// 010 is 8, 1_0 is 10, and 2.5 is 2.
std::uint64_t GoUnsigned(const YamlValue& value);
double GoFloat(const YamlValue& value);

}  // namespace ykchaos
