// Reads the pods of a `submit` step.
#pragma once

#include <string>
#include <vector>

#include "core/base/yaml_value.h"
#include "harness/scenario/scenario.h"

namespace ykchaos {

// Whether the pods of a submit of this name would be named as placeholders are.
inline bool NamesPlaceholders(const std::string& name) { return (name + "-").starts_with("tg-"); }

Submit ReadSubmit(const YamlValue& yaml, ResourceTypes& types);

// Gives each gang member the task groups of all the submits of its application, as a job's pods all carry them.
void ShareTaskGroups(std::vector<Step>& steps);

}  // namespace ykchaos
