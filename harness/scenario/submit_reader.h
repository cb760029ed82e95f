// Reads a `submit` step: the keys that step_keys.cc marks ByHand, and the rules that tie one key to another.
#pragma once

#include <string>
#include <vector>

#include "core/base/yaml_value.h"
#include "harness/scenario/scenario.h"

namespace ykchaos {

// Whether the pods of a submit of this name would be named as placeholders are.
inline bool NamesPlaceholders(const std::string& name) { return (name + "-").starts_with("tg-"); }

// Appends the node names that the submit uses to `node_names`, for the caller to check.
Submit ReadSubmit(const YamlValue& yaml, ResourceTypes& types, std::vector<YamlValue>& node_names);

// Gives each gang member the task groups of all the submits of its application, as a job's pods all carry them.
void ShareTaskGroups(std::vector<Step>& steps);

}  // namespace ykchaos
