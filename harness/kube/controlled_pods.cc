#include "harness/kube/controlled_pods.h"

#include <optional>
#include <utility>

#include "harness/kube/admission.h"
#include "harness/kube/object_reader.h"
#include "harness/kube/pod_template.h"

namespace ykchaos {

int CountOr(const YamlValue& spec, std::string_view key, int fallback) {
  const std::optional<YamlValue> value = spec.Find(key);
  return value ? static_cast<int>(value->Integer(0, kMaxPods)) : fallback;
}

PodTemplate ReadTemplate(const YamlValue& holder, std::string name, const Workload& owner, ManifestContext& context) {
  PodTemplate read = {ReadPod(holder, context.types), holder.Get("spec")};
  read.pod.name = std::move(name);
  read.pod.name_space = owner.metadata.TextOr("namespace");
  return read;
}

Submit Controlled(PodTemplate pods, int count, Controller controller, ManifestContext& context) {
  Admit(pods.pod, pods.where, context);
  Submit submit = {SpecOf(pods.pod, count, pods.where, context), count};
  submit.pod.recreate = true;
  submit.pod.controller = controller;
  return submit;
}

}  // namespace ykchaos
