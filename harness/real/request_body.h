// The object in a request to the API server. The Kubernetes client sends JSON or protobuf, as its release prefers.
#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace ykchaos {

// NOLINTNEXTLINE(bugprone-exception-escape): the library's move constructor only asserts.
struct RequestBody {
  // As its JSON would read. An empty body gives an empty object.
  nlohmann::json object = nlohmann::json::object();
  // Names the first field of the protobuf that has a value and is not in our table, such as "PodSpec field 1".
  std::string unknown_field;
  bool is_malformed = false;
};

RequestBody ReadRequestBody(const std::string& bytes);

// RFC 3339, in whole seconds, as Kubernetes writes a time.
std::string KubernetesTime(std::int64_t unix_seconds);

}  // namespace ykchaos
