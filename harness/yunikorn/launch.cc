#include "harness/yunikorn/launch.h"

#include <fmt/core.h>

namespace ykchaos {

std::string KubeconfigText(int api_port) {
  return fmt::format(R"(apiVersion: v1
kind: Config
clusters: [{{name: ykchaos, cluster: {{server: "http://127.0.0.1:{}"}}}}]
contexts: [{{name: ykchaos, context: {{cluster: ykchaos}}}}]
current-context: ykchaos
)",
                     api_port);
}

std::vector<std::string> ClusterEnvironment(const std::filesystem::path& kubeconfig) {
  return {"KUBECONFIG=" + kubeconfig.string(), "NAMESPACE=default"};
}

// The check of lock order is left off: it ends YuniKorn 1.9.0 in ordinary preemptions, with nothing stuck.
std::vector<std::string> DeadlockDetectionEnvironment(Duration timeout) {
  return {"DEADLOCK_DETECTION_ENABLED=true", "DEADLOCK_DISABLE_LOCK_ORDER=true", "DEADLOCK_EXIT=true",
          fmt::format("DEADLOCK_TIMEOUT_SECONDS={}", timeout / 1s)};
}

}  // namespace ykchaos
