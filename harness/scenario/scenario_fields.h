// The values that several parts of a scenario file share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/yaml_value.h"
#include "core/model/cluster_spec.h"
#include "core/model/resource_types.h"
#include "faults/fault_spec.h"

namespace ykchaos {

// From 0 to the scenario's limit.
Duration ReadDuration(const YamlValue& value);
Duration DurationOr(const YamlValue& map, std::string_view key, Duration fallback);
// For what Kubernetes or YuniKorn takes in seconds.
Duration ReadWholeSeconds(const YamlValue& value);
bool FlagOr(const YamlValue& map, std::string_view key, bool fallback);

// Any one line of text.
std::string ReadName(const YamlValue& value);
// The same for a text that comes from within `source`.
std::string AsName(std::string_view text, std::string_view what, const YamlValue& source);
Labels ReadLabels(const YamlValue& map, std::string_view key);

// Sets what the keys `cpu`, `memory` and `resources` give.
void ReadAmounts(const YamlValue& map, ResourceTypes& types, Resources& amounts);

std::int32_t ReadPriorityValue(const YamlValue& value);
// From the keys `user`, `groups`, `namespace` and `parentQueue`.
Submitter ReadSubmitter(const YamlValue& map);

Cue ReadCue(const YamlValue& yaml);
FaultSpec ReadFault(const YamlValue& yaml);

}  // namespace ykchaos
