#include "harness/kube/manifest_context.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "harness/kube/namespace_annotations.h"
#include "harness/kube/object_reader.h"

namespace ykchaos {
namespace {

void ReadPriorityClass(const YamlValue& object, ManifestContext& context) {
  using Priority = std::numeric_limits<std::int32_t>;
  const YamlValue metadata = object.Get("metadata");
  const PriorityClass read = {
      static_cast<std::int32_t>(object.Get("value").Integer(Priority::min() + 1, Priority::max())),
      object.TextOr("preemptionPolicy") != "Never",
      YuniKornAnnotation(metadata.TextsOf("annotations"), "allow-preemption") != "false"};
  context.classes[metadata.Get("name").Name()] = read;
  if (object.FlagOr("globalDefault", false)) context.classes[""] = read;
}

void ReadLimitRange(const YamlValue& object, ResourceTypes& types, NamespaceRules& rules) {
  for (const YamlValue& limit : object.Get("spec").ItemsOf("limits")) {
    if (limit.TextOr("type") == "Pod") rules.not_modelled.emplace_back(limit, "a LimitRange for whole pods");
    if (limit.TextOr("type") != "Container") continue;
    // Each of these stands in for the next, where that is missing.
    for (const std::string_view key : {"min", "max", "default", "defaultRequest"}) {
      const std::optional<YamlValue> given = limit.Find(key);
      const Resources amounts = given ? ReadQuantities(*given, types) : Resources();
      for (const ResourceType type : amounts.types()) rules.default_request.Set(type, amounts[type]);
      if (key == "min") rules.least_request.RaiseTo(amounts);
      if (key == "max") rules.most_request.LowerTo(amounts);
    }
  }
}

}  // namespace

void RefuseAsNotModelled(const SourceLine& where, std::string_view what) {
  throw InputError(where,
                   fmt::format("not modelled: {}. It could change the outcome; take it out to play the rest", what));
}

void ManifestContext::Warn(const YamlValue& where, std::string_view text) const {
  notices.push_back(fmt::format("{}:{}: {}", where.file(), where.line(), text));
}

void ManifestContext::RefuseEarlyDeadline(const YamlValue& spec, const std::string& name) const {
  const std::optional<YamlValue> deadline = spec.Find("activeDeadlineSeconds");
  if (deadline && deadline->Real() < Seconds(std::min(usual.duration.value_or(kNever), Horizon())))
    RefuseAsNotModelled(PlaceOf(*deadline), "the activeDeadlineSeconds of " + name);
}

bool ManifestContext::ReadClusterObject(const YamlValue& object) {
  const std::string kind = object.TextOr("kind");
  const auto own_namespace = [&]() -> NamespaceRules& {
    return namespaces[object.Get("metadata").TextOr("namespace", usual.submitter.name_space)];
  };
  if (kind == "PriorityClass") {
    ReadPriorityClass(object, *this);
  } else if (kind == "RuntimeClass") {
    runtime_classes.insert_or_assign(object.Get("metadata").Get("name").Name(), object);
  } else if (kind == "Namespace") {
    ReadNamespaceAnnotations(object.Get("metadata"), *this);
  } else if (kind == "LimitRange") {
    ReadLimitRange(object, types, own_namespace());
  } else if (kind == "ResourceQuota") {
    own_namespace().not_modelled.emplace_back(object, "the kind ResourceQuota");
  } else {
    return false;
  }
  return true;
}

}  // namespace ykchaos
