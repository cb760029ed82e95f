// etcd and kube-apiserver, inside an isolated run.
#pragma once

#include <string>
#include <vector>

#include "harness/live/http_client.h"
#include "harness/live/live.h"
#include "harness/real/child_process.h"

namespace ykchaos {

class ControlPlane {
 public:
  // Returns once the API server is ready. Throws std::runtime_error with the end of the log if it does not get there.
  explicit ControlPlane(const ControlPlanePrograms& programs, const std::vector<std::string>& api_server_flags = {});

  // With every permission.
  HttpClient& api() { return api_; }
  // Throws std::runtime_error if either program has ended.
  void RequireAlive();

 private:
  ChildProcess etcd_;
  ChildProcess api_server_;
  HttpClient api_;
};

}  // namespace ykchaos
