#include "harness/virtual/api/patch.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/json_fields.h"
#include "harness/virtual/api/api_error.h"

namespace ykchaos {
namespace {

// Without lists and directives, a strategic merge patch is a plain one.
void RequireNoStrategy(const nlohmann::json& patch) {
  for (const auto& [key, value] : patch.items()) {
    if (key.starts_with('$') || value.is_array()) throw UnknownCall("a strategic merge of " + key);
    if (value.is_object()) RequireNoStrategy(value);
  }
}

// Conditions are merged by their type. Their order means nothing, so the directive for it is dropped.
void MergeConditions(nlohmann::json& status, nlohmann::json& patch) {
  for (const nlohmann::json& change : Field(patch, "conditions")) {
    RequireNoStrategy(change);
    nlohmann::json& conditions = status["conditions"];
    const auto same_type = std::find_if(conditions.begin(), conditions.end(), [&](const nlohmann::json& condition) {
      return TextField(condition, "type") == TextField(change, "type");
    });
    (same_type == conditions.end() ? conditions.emplace_back() : *same_type).merge_patch(change);
  }
  patch.erase("conditions");
  patch.erase("$setElementOrder/conditions");
}

}  // namespace

nlohmann::json Patched(nlohmann::json object, nlohmann::json patch, std::string_view content_type) {
  if (content_type == "application/strategic-merge-patch+json") {
    if (!Field(patch, "status").empty()) MergeConditions(object["status"], patch["status"]);
    RequireNoStrategy(patch);
  } else if (content_type != "application/merge-patch+json") {
    throw UnknownCall("a patch of the type " + std::string(content_type));
  }
  object.merge_patch(patch);
  return object;
}

}  // namespace ykchaos
