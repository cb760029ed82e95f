// From the pod in a manifest to the pod in a scenario.
#pragma once

#include "harness/kube/manifest_context.h"

namespace ykchaos {

// `pod` has been admitted, and `at_once` of it exist together. Messages point at `where`. Throws InputError, also for a
// constraint that is not modelled.
PodSpec SpecOf(const ApiPod& pod, int at_once, const YamlValue& where, ManifestContext& context);

// The same for a DaemonSet's pod, without the choice of its node.
PodSpec DaemonSpecOf(const ApiPod& pod, const YamlValue& where, ManifestContext& context);

// A task group whose placeholders go where `like` may.
TaskGroup TaskGroupLike(const ApiPod& like, const YamlValue& where);

// Whether the pod's selector and node affinity allow the node. Taints are not checked.
bool SelectsNode(const ApiPod& pod, const NamedNode& node);

}  // namespace ykchaos
