// Go leaves empty maps and lists out of its JSON, or writes them as null.
#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace ykchaos {

// An empty object, which also iterates as an empty list, if the field is missing or null.
inline const nlohmann::json& Field(const nlohmann::json& object, const char* key) {
  static const nlohmann::json kEmpty = nlohmann::json::object();
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? kEmpty : *found;
}

// Empty if the field is missing, or is no text.
inline std::string TextField(const nlohmann::json& object, const char* key) {
  const nlohmann::json& value = Field(object, key);
  return value.is_string() ? value.get<std::string>() : "";
}

}  // namespace ykchaos
