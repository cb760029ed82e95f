// The values that several parts of a scenario file share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/yaml_value.h"
#include "core/model/cluster_spec.h"
#include "core/model/resource_types.h"
#include "faults/fault_spec.h"

namespace ykchaos {

// Refuses a duration that is negative or longer than kMaxScenarioTime.
Duration ReadDuration(const YamlValue& value);
Duration DurationOr(const YamlValue& map, std::string_view key, Duration fallback);
// For what Kubernetes or YuniKorn takes in seconds.
Duration ReadWholeSeconds(const YamlValue& value);

// Sets what the keys `cpu`, `memory` and `resources` give.
void ReadAmounts(const YamlValue& map, ResourceTypes& types, Resources& amounts);

// Each is KEY[=VALUE][:EFFECT].
Taints ReadTaints(const std::vector<YamlValue>& items);
Tolerations ReadTolerations(const std::vector<YamlValue>& items);

// From the keys `user`, `groups`, `namespace` and `parentQueue`.
Submitter ReadSubmitter(const YamlValue& map);

Cue ReadCue(const YamlValue& yaml);
FaultSpec ReadFault(const YamlValue& yaml);

}  // namespace ykchaos
