// What YuniKorn's Helm chart makes of its values: the ConfigMap yunikorn-defaults.
#pragma once

#include <string>
#include <vector>

#include "harness/yunikorn/config/config_maps.h"

namespace ykchaos {

// Whether this very map is the chart's values. `is_outermost` is for a map that is a whole document.
bool IsChartValues(const YamlValue& map, bool is_outermost);

// Throws InputError if it has queue text, and none where the chart looks. Adds to `notices`.
ConfigEntries RenderDefaults(const YamlValue& values, std::vector<std::string>& notices);

}  // namespace ykchaos
