// What the readers of all workload kinds share: from a template to the pods that a controller keeps of it.
#pragma once

#include <string>
#include <string_view>

#include "harness/kube/manifest_context.h"
#include "harness/kube/workload.h"

namespace ykchaos {

struct WorkloadPart {
  // Its name is unique among the parts of its workload, which refer to each other by it.
  Submit submit;
  // A DaemonSet's pod comes with its node, and a CronJob's by its schedule.
  Time not_before{};
};

// A manifest's kind, name and spec. A schedule makes many of one manifest, each under a name of its own.
struct Workload {
  std::string kind;
  std::string name;
  YamlValue metadata;
  YamlValue spec;
};

struct PodTemplate {
  ApiPod pod;
  // For messages.
  YamlValue where;
};

int CountOr(const YamlValue& spec, std::string_view key, int fallback);

// `holder` has the `metadata` and the `spec` of a pod. The pod gets `name`, and the namespace of its owner.
PodTemplate ReadTemplate(const YamlValue& holder, std::string name, const Workload& owner, ManifestContext& context);

// Admits the pod. `controller` replaces those that are lost.
Submit Controlled(PodTemplate pods, int count, Controller controller, ManifestContext& context);

}  // namespace ykchaos
