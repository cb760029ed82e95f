// Applies the body of a PATCH.
#pragma once

#include <string_view>

#include <nlohmann/json.hpp>

namespace ykchaos {

// Takes a JSON merge patch, or a strategic one whose only list is a status's conditions. Throws UnknownCall for others.
nlohmann::json Patched(nlohmann::json object, nlohmann::json patch, std::string_view content_type);

}  // namespace ykchaos
