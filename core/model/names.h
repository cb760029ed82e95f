// Which names YuniKorn accepts, and how it matches users and groups.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/model/application.h"
#include "core/model/queue_config.h"

namespace ykchaos {

bool IsQueueName(std::string_view name);
bool IsUserName(std::string_view name);
bool IsGroupName(std::string_view name);
bool IsRuleName(std::string_view name);

// Whether a filter entry is meant as a regular expression, and is a valid one.
bool IsFilterRegex(const std::string& entry);

bool FilterAllows(const PlacementFilter& filter, const Submitter& submitter);

// An ACL is "user1,user2 group1,group2" or "*".
bool AclAllows(std::string_view acl, const Submitter& submitter);

}  // namespace ykchaos
