// A Kubernetes pod, read as the shim and the API server would read it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "core/base/yaml_value.h"
#include "harness/scenario/scenario.h"

namespace ykchaos {

struct PriorityClass {
  std::int32_t value = 0;
  bool may_preempt = true;
  bool preemptible = true;
};

// What all the manifests of a scenario share.
struct ManifestContext {
  void NotModelled(const YamlValue& where, std::string_view what) const {
    scenario.notices.push_back(fmt::format("{}:{}: not modelled: {}", where.file(), where.line(), what));
  }

  Scenario& scenario;
  // The global default is under "".
  std::map<std::string, PriorityClass> classes;
  // By application, from the first pod that has task groups.
  std::map<std::string, Gang> gangs;
  // What the step says of its pods, where a manifest does not.
  PodSpec usual;
};

struct PodTemplate {
  // What holds `nodeSelector`, `tolerations` and the like.
  YamlValue spec;
  std::string name;
  std::string name_space;
  Labels labels;
  Labels annotations;
  // Spark's specs have a container that they do not list, and call the others sidecars.
  Resources unlisted_container;
  std::string_view containers_key = "containers";
};

// With the labels and annotations under `metadata`, if there is any.
PodTemplate TemplateOf(const YamlValue& spec, const std::optional<YamlValue>& metadata, const std::string& name,
                       const std::string& name_space);

PodSpec ReadPodTemplate(const PodTemplate& pod, ManifestContext& context);

// The driver, and the executors.
std::vector<Submit> ReadSparkApplication(const YamlValue& manifest, const std::string& name,
                                         const std::string& name_space, ManifestContext& context);

}  // namespace ykchaos
