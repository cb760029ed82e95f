// What the API server's admission plugins and YuniKorn's admission controller do to a new pod.
#pragma once

#include "harness/kube/manifest_context.h"

namespace ykchaos {

// Fills in its namespace, scheduler, priority, overhead and default requests. Throws InputError, at `where`, for a pod
// that the API server would refuse.
void Admit(ApiPod& pod, const YamlValue& where, ManifestContext& context);

}  // namespace ykchaos
