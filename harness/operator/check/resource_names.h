// YuniKorn takes any word for a resource type. Only some of them can ever be in a pod's request.
#pragma once

#include <string>
#include <string_view>

namespace ykchaos {

bool CanBeRequested(std::string_view type);

// What the author of a type that cannot be requested most likely meant. Empty if nothing is near.
std::string MeantType(std::string_view type);

}  // namespace ykchaos
