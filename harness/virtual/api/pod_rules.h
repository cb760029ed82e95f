// What the API server does for pods and for no other kind. Each function throws ApiRefusal where the real one refuses.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "harness/virtual/api/object_store.h"

namespace ykchaos {

// Validates a new pod, and adds the defaults that matter to a scheduler, its priority and its first status.
void AdmitPod(nlohmann::json& pod, const ObjectStore& store);

// Puts the pod on the node that the Binding names. `now` is a Kubernetes time.
void BindPod(nlohmann::json& pod, const nlohmann::json& binding, const std::string& now);

// The seconds that a delete gives the pod to stop. None if it is terminating already, and has no more than that left.
std::optional<std::int64_t> GraceOfDelete(const nlohmann::json& pod, const nlohmann::json& delete_options);

// The `resize` subresource takes nothing from `wanted` but the resources of its containers.
nlohmann::json Resized(nlohmann::json pod, const nlohmann::json& wanted);

}  // namespace ykchaos
