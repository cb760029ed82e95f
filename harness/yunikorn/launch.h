// How the scheduler binary is started, and where it then answers.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/time.h"

namespace ykchaos {

// It cannot be configured.
inline constexpr int kRestPort = 9080;

inline constexpr const char* kNodesPath = "/ws/v1/partition/default/nodes";
inline constexpr const char* kApplicationsPath = "/ws/v1/partition/default/applications/active";
inline constexpr const char* kEventsFromPath = "/ws/v1/events/batch?start=";
inline constexpr const char* kUsersUsagePath = "/ws/v1/partition/default/usage/users";
inline constexpr const char* kGroupsUsagePath = "/ws/v1/partition/default/usage/groups";
inline constexpr const char* kStateDumpPath = "/debug/fullstatedump";
inline constexpr const char* kStateDumpPathUpTo16 = "/ws/v1/fullstatedump";
// Go's own list of its goroutines, with equal stacks counted once.
inline constexpr const char* kGoroutinesPath = "/debug/pprof/goroutine?debug=1";

// For an API server on loopback that speaks plain HTTP.
std::string KubeconfigText(int api_port);

// The variables, as NAME=VALUE, that tell the scheduler where its cluster is.
std::vector<std::string> ClusterEnvironment(const std::filesystem::path& kubeconfig);

// Those with which it ends itself once a goroutine has waited this long for a lock.
std::vector<std::string> DeadlockDetectionEnvironment(Duration timeout);

}  // namespace ykchaos
