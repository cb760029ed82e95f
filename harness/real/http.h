// HTTP messages, as far as the API server's and the scheduler's matter here.
#pragma once

#include <optional>
#include <string>

#include "core/base/time.h"

namespace ykchaos {

struct HttpRequest {
  std::string method = "GET";
  // The path and the query, as they go on the wire.
  std::string target;
  std::string body;
  std::string content_type = "application/json";
  std::string accept = "application/json";
};

struct HttpReply {
  bool IsOk() const { return status >= 200 && status < 300; }

  // 0 if there was no answer.
  int status = 0;
  std::string body;
  std::string content_type = "application/json";
  std::string retry_after;
};

// A Kubernetes Status of failure. With no `reason` it has the one that the API server gives for this status.
HttpReply FailureReply(int status, const std::string& message, std::string reason = "");

}  // namespace ykchaos
