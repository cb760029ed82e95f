// The `apply` step. It turns Kubernetes manifests into submits that create the pods that their controllers would.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/yaml_value.h"
#include "harness/scenario/scenario.h"

namespace ykchaos {

// One `apply`, and the place and time of its step.
struct Apply {
  YamlValue yaml;
  std::size_t position = 0;
  Time at{};
  std::optional<Cue> after;
  ArrivalWindow arrival;
  // When the schedules of its manifests end, if the step says.
  std::optional<Time> until;
};

struct ManifestFiles {
  // The file that an entry of an apply names.
  std::function<const YamlFile&(const YamlValue&)> named;
  // The file of that name in the folder of a manifest.
  std::function<const YamlFile&(const YamlValue&, const std::string&)> beside;
};

// The steps that one of them stands for.
struct Applied {
  const Apply* apply;
  std::vector<Step> steps;
};

// The scenario must have all its other steps. It gets the resource types, and a notice of all that is not modelled.
// Throws InputError.
std::vector<Applied> ExpandManifests(const std::vector<Apply>& applies, Scenario& scenario, const ManifestFiles& files);

}  // namespace ykchaos
