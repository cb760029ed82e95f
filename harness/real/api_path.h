// The parts of a URL of the Kubernetes API.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace ykchaos {

struct ApiPath {
  // From "/api/v1/namespaces/default/pods/web-0/status?timeout=5s". Any other path leaves `api_version` empty.
  static ApiPath Parse(std::string_view target);
  // Empty if the query lacks it.
  std::string Parameter(const std::string& key) const;

  // "v1", or "events.k8s.io/v1".
  std::string api_version;
  std::string name_space;
  // "pods".
  std::string resource;
  std::string name;
  // "status".
  std::string subresource;
  std::map<std::string, std::string> query;
};

}  // namespace ykchaos
