#include "harness/yunikorn/config/helm_values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/go_scalars.h"
#include "core/base/text.h"

namespace ykchaos {
namespace {

constexpr std::string_view kChartDefaults = "yunikornDefaults";

// Helm holds every number as a float, and Go prints those from a million up with an exponent.
std::string PrintedByHelm(double number) {
  const bool has_exponent = number != 0 && (std::abs(number) >= 1e6 || std::abs(number) < 1e-4);
  std::array<char, 40> text;
  char* const end = std::to_chars(text.data(), text.data() + text.size(), number,
                                  has_exponent ? std::chars_format::scientific : std::chars_format::fixed)
                        .ptr;
  return {text.data(), end};
}

// The chart passes each value through Helm's `quote`.
ConfigEntry Quoted(const YamlValue& value) {
  static const RE2 kNumber(R"([-+]?(?:0[xX][[:xdigit:]]+|\d[\d_]*(?:\.\d*)?(?:[eE][-+]?\d+)?))");
  static const RE2 kFlag("[yYnN]|yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF|true|True|TRUE|false|False|FALSE");
  if (value.IsMap() || value.IsList()) {
    const char* text = value.IsMap() ? "map[...]" : "[...]";
    return {value, text, fmt::format("The chart takes only text here, and turns this into \"{}\"", text)};
  }
  ConfigEntry entry = {value, value.Text()};
  if (value.IsQuoted()) return entry;
  if (RE2::FullMatch(entry.text, kFlag)) entry.text = value.Bool() ? "true" : "false";
  if (RE2::FullMatch(entry.text, kNumber)) entry.text = PrintedByHelm(GoFloat(value));
  if (entry.text != value.Text())
    entry.mishap = fmt::format("Helm rewrites {:.40} unless it is in quotes", value.Text());
  return entry;
}

bool IsMisspeltDefaults(const YamlValue& child) {
  static const RE2 kNearMiss("(?i)yunikorn[._-]?defaults?|yunikornconfigs?");
  return RE2::FullMatch(std::string(child.key()), kNearMiss) && !child.Has("data");
}

// A key of the chart's own. A wrapper would not put the chart's values under one of these.
bool IsChartKey(const YamlValue& child) {
  static const RE2 kKeys(
      "admissionController|image|pluginImage|imagePullSecrets|web|enableWebService|service|serviceAccount|ingress|"
      "resources|podLabels|podAnnotations|nodeSelector|affinity|tolerations|hostNetwork|replicaCount");
  return RE2::FullMatch(std::string(child.key()), kKeys);
}

std::optional<YamlValue> FindStrayQueues(const YamlValue& value) {
  if (HoldsPartitions(value) || (value.IsScalar() && IsMeantAsQueues(value))) return value;
  for (const YamlValue& child : value.Children()) {
    if (std::optional<YamlValue> stray = FindStrayQueues(child)) return stray;
  }
  return std::nullopt;
}

// The chart's older keys, which yunikornDefaults overrides.
void AddDeprecatedValues(const YamlValue& values, ConfigEntries& entries) {
  const auto add = [&](const std::optional<YamlValue>& value, const std::string& key) {
    if (value && (value->IsScalar() ? !value->Text().empty() : !value->Children().empty()))
      entries.emplace(key, Quoted(*value));
  };
  add(values.Find("configuration"), "queues.yaml");
  add(values.Find("placeHolderImage"), "service.placeholderImage");
  for (const std::string list : {"processNamespaces", "bypassNamespaces", "labelNamespaces", "noLabelNamespaces"})
    add(values.FindAt({"admissionController", list}), "admissionController.filtering." + list);
}

}  // namespace

bool IsChartValues(const YamlValue& map, bool is_outermost) {
  if (!map.IsMap() || map.Has("kind")) return false;
  const bool is_named_so = map.key() == "yunikorn" || map.key() == "values" || map.key() == "valuesObject";
  const bool may_be_whole = is_outermost || is_named_so;
  // If no other key shows that these are the chart's values, queues.yaml is taken for a ConfigMap's data.
  if (map.Has("queues.yaml") && (is_named_so || (is_outermost && std::ranges::any_of(map.Entries(), IsChartKey))))
    return true;
  return std::ranges::any_of(map.Entries(), [&](const YamlValue& child) {
    if (child.key() == kChartDefaults || child.key() == "embedAdmissionController" ||
        child.key() == "enableSchedulerPlugin")
      return true;
    if (!may_be_whole) return false;
    if (child.key() == "configuration") return HoldsPartitions(child) || (child.IsScalar() && IsMeantAsQueues(child));
    const std::optional<YamlValue> repository = child.FindAt({"repository"});
    return IsMisspeltDefaults(child) || (IsChartKey(child) && child.Has(kChartDefaults)) ||
           (child.key() == "image" && repository && repository->IsScalar() && repository->Text().ends_with("yunikorn"));
  });
}

ConfigEntries RenderDefaults(const YamlValue& values, std::vector<std::string>& notices) {
  ConfigEntries entries;
  for (const YamlValue& value : values.EntriesOf(kChartDefaults)) {
    if (!IsLeftOut(value, notices)) entries.emplace(value.key(), Quoted(value));
  }
  AddDeprecatedValues(values, entries);
  // With no admission controller, no namespace's pods are handed to YuniKorn.
  if (const std::optional<YamlValue> embeds = values.Find("embedAdmissionController");
      embeds && !embeds->IsQuoted() && Quoted(*embeds).text == "false") {
    entries.insert_or_assign("admissionController.filtering.bypassNamespaces", ConfigEntry{*embeds, ".*"});
  }

  const bool has_queues =
      std::ranges::any_of(entries, [](const auto& entry) { return IsMeantAsQueues(entry.second.yaml); });
  for (const YamlValue& child : values.Entries()) {
    if (child.key() == kChartDefaults) continue;
    if (child.key() == "configuration" && entries.contains("queues.yaml") &&
        entries.at("queues.yaml").yaml.key() == child.key())
      continue;
    const std::optional<YamlValue> stray = child.key() == "partitions" ? child : FindStrayQueues(child);
    if (!stray) {
      if (IsMisspeltDefaults(child) || child.Has(kChartDefaults) || child.key().starts_with("service."))
        notices.push_back(
            NoticeAt(child, "the chart takes settings only from yunikornDefaults, at the top of its values"));
      continue;
    }
    const std::string why = fmt::format(
        "YuniKorn never reads this queue text, under {:.80}: the chart takes it from queues.yaml under "
        "yunikornDefaults, at the top of its values",
        child.key());
    if (!has_queues) stray->Fail(why + ". As it is, YuniKorn runs its built-in default");
    notices.push_back(NoticeAt(*stray, why));
  }
  return entries;
}

}  // namespace ykchaos
