// The two ways in which the simulated API server turns a call down.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace ykchaos {

// The real one would refuse it too, with this status.
struct ApiRefusal : std::runtime_error {
  // With no `status_reason` it has the usual one of that status.
  ApiRefusal(int http_status, const std::string& message, std::string status_reason = "")
      : std::runtime_error(message), status(http_status), reason(std::move(status_reason)) {}

  int status;
  std::string reason;
};

// We do not know what the real one would do, and do not guess.
struct UnknownCall : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace ykchaos
