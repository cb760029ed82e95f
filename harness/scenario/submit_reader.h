// Reads the pods of a `submit` step.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/yaml_value.h"
#include "harness/scenario/scenario.h"

namespace ykchaos {

inline constexpr auto kSubmitKeys = std::to_array<std::string_view>(
    {"name",     "queue",       "count",   "cpu",      "memory",    "resources",  "priority", "preemptible",
     "preempts", "app",         "user",    "groups",   "namespace", "node",       "selector", "tolerations",
     "foreign",  "daemon",      "static",  "duration", "grace",     "recreate",   "gang",     "parentQueue",
     "running",  "completions", "ordered", "driver",   "bound",     "controller", "job"});

// Whether the pods of a submit of this name would be named as placeholders are.
inline bool NamesPlaceholders(const std::string& name) { return (name + "-").starts_with("tg-"); }

Submit ReadSubmit(const YamlValue& yaml, ResourceTypes& types);

// Gives each gang member the task groups of all the submits of its application, as a job's pods all carry them.
void ShareTaskGroups(std::vector<Step>& steps);

}  // namespace ykchaos
