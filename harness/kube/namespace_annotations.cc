#include "harness/kube/namespace_annotations.h"

#include <map>
#include <string>
#include <string_view>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/model/quantity.h"

namespace ykchaos {
namespace {

// By resource name.
using AmountTexts = std::map<std::string, std::string>;

AmountTexts ParseQuantities(const std::string& json) {
  try {
    return nlohmann::json::parse(json).get<AmountTexts>();
  } catch (const nlohmann::json::exception&) {
    throw BadValue(R"(it is not JSON with each amount in quotes, such as {"cpu": "8", "memory": "32Gi"})");
  }
}

Resources AmountsOf(const AmountTexts& quantities, const YamlValue& where, ResourceTypes& types) {
  Resources amounts;
  for (const auto& [name, text] : quantities) {
    const ResourceType type = where.Placing([&] { return types.InternKubernetes(where.AsName(name, "a resource")); });
    amounts.Set(type, ParseKubernetesQuantity(text, type));
  }
  if (amounts.IsZero()) throw BadValue("it has no amount above 0");
  return amounts;
}

std::uint64_t ParseMaxApplications(const std::string& text) {
  const std::optional<std::uint64_t> most = ParseNumber<std::uint64_t>(text);
  if (!most) throw BadValue("it is not a whole number");
  return *most;
}

}  // namespace

void ReadNamespaceAnnotations(const YamlValue& metadata, ManifestContext& context) {
  NamespaceRules& rules = context.namespaces[metadata.Get("name").Name()];
  rules.quota = {};
  const bool has_quota = !YuniKornAnnotation(metadata.TextsOf("annotations"), "namespace.quota").empty();
  AmountTexts deprecated_max;
  for (const YamlValue& annotation : metadata.EntriesOf("annotations")) {
    constexpr std::string_view kDomain = "yunikorn.apache.org/";
    if (!annotation.key().starts_with(kDomain) || annotation.Text().empty()) continue;
    const std::string_view key = annotation.key().substr(kDomain.size());
    const std::string& text = annotation.Text();
    if (key == "parentqueue") rules.parent_queue = annotation.Name();
    if (key == "namespace.enableYuniKorn") rules.enables_yunikorn = text == "true";
    try {
      if (key == "namespace.maxApps") rules.quota.max_applications = ParseMaxApplications(text);
      if (key == "namespace.quota") rules.quota.max = AmountsOf(ParseQuantities(text), annotation, context.types);
      if (key == "namespace.guaranteed")
        rules.quota.guaranteed = AmountsOf(ParseQuantities(text), annotation, context.types);
      if (key != "namespace.max.cpu" && key != "namespace.max.memory") continue;
      if (has_quota) throw BadValue("namespace.quota takes its place");
      deprecated_max.emplace(key.substr(key.rfind('.') + 1), text);
      rules.quota.max = {};
      rules.quota.max = AmountsOf(deprecated_max, annotation, context.types);
    } catch (const BadValue& fault) {
      context.Warn(annotation, fmt::format("YuniKorn ignores the annotation {}: {}", key, fault.what()));
    }
  }
}

}  // namespace ykchaos
