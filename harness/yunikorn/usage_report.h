// Reads what the core's REST API reports of the usage of users and groups. A state dump does not have it.
#pragma once

#include <string>
#include <vector>

#include "core/model/resource_types.h"
#include "core/model/tracked_usage.h"

namespace ykchaos {

// `users` and `groups` are the answers to kUsersUsagePath and kGroupsUsagePath. The lines come sorted, and without
// those that are zero.
std::vector<TrackedUsage> ReadUsageReport(const std::string& users, const std::string& groups,
                                          const ResourceTypes& types);

}  // namespace ykchaos
