// What YuniKorn reads from a Namespace: its parent queue, its quota, and whether its pods are taken over.
#pragma once

#include "harness/kube/manifest_context.h"

namespace ykchaos {

// An annotation that the shim would pass over is passed over, with a warning.
void ReadNamespaceAnnotations(const YamlValue& metadata, ManifestContext& context);

}  // namespace ykchaos
