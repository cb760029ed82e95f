// The one reader of pods and nodes, for manifests, pod lists and the shim's cache in a state dump. The cache has the
// same fields as the API server, without `metadata` and `spec` around them.
//
// With YAML these throw InputError. With JSON they throw what WalkJsonFile turns into one. `types` gets only the
// resource types of which a pod requests more than 0.
#pragma once

#include <functional>
#include <string>

#include "core/base/json_stream.h"
#include "core/base/yaml_value.h"
#include "core/model/resource_types.h"
#include "harness/kube/api_objects.h"

namespace ykchaos {

ApiPod ReadPod(JsonValue object, ResourceTypes& types);
// The object's fields are laid over `base`: maps and lists add to it, and single values replace it.
ApiPod ReadPod(const YamlValue& object, ResourceTypes& types, ApiPod base = {});

ApiNode ReadNode(JsonValue object);

// Parts of a pod that other kinds have too.
Resources ReadQuantities(const YamlValue& map, ResourceTypes& types);
void AddContainers(const YamlValue& list, ResourceTypes& types, ApiPod& pod);

// What `kubectl get pods` writes with `-o json` or `-o yaml`, in UTF-8. It holds one pod at a time. Throws InputError,
// also in place of a BadValue from `take`.
void ReadPodList(std::string text, const std::string& file, ResourceTypes& types,
                 const std::function<void(const ApiPod&)>& take);

}  // namespace ykchaos
