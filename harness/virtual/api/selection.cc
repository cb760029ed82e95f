#include "harness/virtual/api/selection.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/base/text.h"
#include "harness/virtual/api/api_error.h"

namespace ykchaos {

Selection::Selection(const ApiPath& path) {
  using Pointer = nlohmann::json::json_pointer;
  constexpr std::array<std::string_view, 3> kPodFields = {"spec.nodeName", "spec.schedulerName", "status.phase"};
  if (!path.Parameter("labelSelector").empty()) throw UnknownCall("a labelSelector");
  if (!path.name_space.empty()) terms_.push_back({Pointer("/metadata/namespace"), path.name_space, true});
  const std::string selector = path.Parameter("fieldSelector");
  for (const std::string_view term : Split(selector, ',')) {
    if (term.empty()) continue;
    std::string field(term.substr(0, term.find_first_of("!=")));
    const bool is_known = field == "metadata.name" || field == "metadata.namespace" ||
                          (path.resource == "pods" && std::ranges::count(kPodFields, field) > 0);
    if (!is_known || field == term) throw UnknownCall("the fieldSelector " + std::string(term));
    const bool is_equal = term[field.size()] == '=';
    std::ranges::replace(field, '.', '/');
    terms_.push_back({Pointer("/" + field), std::string(term.substr(term.rfind('=') + 1)), is_equal});
  }
}

bool Selection::Has(const nlohmann::json& object) const {
  return std::ranges::all_of(terms_, [&](const Term& term) {
    return (object.contains(term.field) ? object[term.field] == term.value : term.value.empty()) == term.is_equal;
  });
}

}  // namespace ykchaos
