#include "core/model/service_settings.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace ykchaos {
namespace {

constexpr const char* kIntervalKey = "service.schedulingInterval";
constexpr const char* kCapacityKey = "service.eventChannelCapacity";
constexpr const char* kNoGangsKey = "service.disableGangScheduling";
constexpr const char* kHotRefreshKey = "service.enableConfigHotRefresh";
constexpr const char* kQpsKey = "kubernetes.qps";
constexpr const char* kBurstKey = "kubernetes.burst";
constexpr const char* kUniqueIdsKey = "admissionController.filtering.generateUniqueAppId";
constexpr const char* kProcessKey = "admissionController.filtering.processNamespaces";
constexpr const char* kBypassKey = "admissionController.filtering.bypassNamespaces";
constexpr const char* kLabelKey = "admissionController.filtering.labelNamespaces";
constexpr const char* kNoLabelKey = "admissionController.filtering.noLabelNamespaces";

// The admission controller falls back to its default for a bad value. The scheduler exits.
enum class SettingType : std::uint8_t { kText, kDuration, kInt32, kPodIdentity, kFlag, kAdmissionFlag, kPatterns };

const std::map<std::string_view, SettingType>& SettingTypes() {
  using enum SettingType;
  static const std::map<std::string_view, SettingType> kTypes = {
      {"service.clusterId", kText},
      {kPolicyGroupKey, kText},
      {kIntervalKey, kDuration},
      {"service.volumeBindTimeout", kDuration},
      {kCapacityKey, kInt32},
      {"service.dispatchTimeout", kDuration},
      {kNoGangsKey, kFlag},
      {kHotRefreshKey, kFlag},
      {"service.placeholderImage", kText},
      {"service.placeholderRunAsUser", kPodIdentity},
      {"service.placeholderRunAsGroup", kPodIdentity},
      {"service.placeholderFsGroup", kPodIdentity},
      {"service.nodeInstanceTypeNodeLabelKey", kText},
      // YuniKorn's manual and its Helm chart still write these two, and nothing comes of them.
      {"service.instanceTypeNodeLabelKey", kText},
      {"service.operatorPlugins", kText},
      {kQpsKey, kInt32},
      {kBurstKey, kInt32},
      {"admissionController.webHook.amServiceName", kText},
      {"admissionController.webHook.schedulerServiceAddress", kText},
      {kProcessKey, kPatterns},
      {kBypassKey, kPatterns},
      {kLabelKey, kPatterns},
      {kNoLabelKey, kPatterns},
      {kUniqueIdsKey, kFlag},
      {"admissionController.accessControl.bypassAuth", kAdmissionFlag},
      {"admissionController.accessControl.trustControllers", kAdmissionFlag},
      {"admissionController.accessControl.systemUsers", kPatterns},
      {"admissionController.accessControl.externalUsers", kPatterns},
      {"admissionController.accessControl.externalGroups", kPatterns}};
  return kTypes;
}

// Go's strconv.ParseBool.
std::optional<bool> FindFlag(const std::string& text) {
  static const RE2 kTrue("1|t|T|true|True|TRUE");
  static const RE2 kFalse("0|f|F|false|False|FALSE");
  if (RE2::FullMatch(text, kTrue)) return true;
  if (RE2::FullMatch(text, kFalse)) return false;
  return std::nullopt;
}

bool ParseFlag(const std::string& text) {
  if (const std::optional<bool> flag = FindFlag(text)) return *flag;
  throw BadValue(fmt::format("'{:.40}' is not true or false", text));
}

template <typename Number>
std::int64_t ParseWhole(const std::string& text) {
  if (const std::optional<Number> number = ParseNumber<Number>(text)) return *number;
  throw BadValue(fmt::format("'{:.40}' is not a whole number of {} bits in plain digits", text, 8 * sizeof(Number)));
}

template <typename Value, typename Parse>
Value SettingOr(const SettingTexts& texts, const char* key, Value fallback, const Parse& parse) {
  const auto text = texts.find(key);
  return text == texts.end() ? fallback : parse(text->second);
}

std::int64_t WholeOr(const SettingTexts& texts, const char* key, std::int64_t fallback) {
  return SettingOr(texts, key, fallback, ParseWhole<std::int64_t>);
}

// Returns nothing if one of the patterns is not a regular expression.
std::optional<std::vector<std::string>> SplitPatterns(const std::string& list) {
  std::vector<std::string> patterns;
  for (const std::string_view part : Split(list, ',')) {
    if (Trim(part).empty()) continue;
    if (!RE2(patterns.emplace_back(Trim(part)), RE2::Quiet).ok()) return std::nullopt;
  }
  return patterns;
}

// None if the list is empty.
std::optional<bool> IsListed(const SettingTexts& texts, const char* key, const std::string& name_space) {
  const auto text = texts.find(key);
  const std::optional<std::vector<std::string>> patterns =
      text == texts.end() ? std::nullopt : SplitPatterns(text->second);
  if (!patterns && std::string_view(key) == kBypassKey) return name_space == "kube-system";
  if (!patterns || patterns->empty()) return std::nullopt;
  return std::ranges::any_of(*patterns,
                             [&](const std::string& pattern) { return RE2::PartialMatch(name_space, pattern); });
}

void ParseSetting(const std::string& key, SettingType type, const SettingTexts& all) {
  const std::string& text = all.at(key);
  if (type == SettingType::kDuration) ParseDuration(text);
  if (type == SettingType::kFlag) ParseFlag(text);
  if (type == SettingType::kPodIdentity) ParseWhole<std::int64_t>(text);
  if (type != SettingType::kInt32) return;
  const std::int64_t number = ParseWhole<std::int32_t>(text);
  if (key == kCapacityKey && number < 0) throw BadValue("it is negative");
  if (key != kBurstKey) return;
  // Kubernetes' client wants a burst whenever it limits the rate. It takes 0 for both as its own defaults.
  const std::int64_t qps =
      SettingOr(all, kQpsKey, 1, [](const std::string& rate) { return ParseNumber<std::int32_t>(rate).value_or(1); });
  if (number <= 0 && qps > 0) throw BadValue("it must be above 0");
}

}  // namespace

ServiceSettings ServiceSettings::Of(const SettingTexts& texts) {
  ServiceSettings settings;
  if (texts.empty()) return settings;
  if (texts.contains(kPolicyGroupKey)) settings.policy_group = texts.at(kPolicyGroupKey);
  settings.scheduling_interval =
      std::max<Duration>(SettingOr(texts, kIntervalKey, settings.scheduling_interval, ParseDuration), 0s);
  settings.gangs_disabled = SettingOr(texts, kNoGangsKey, settings.gangs_disabled, ParseFlag);
  settings.hot_refresh = SettingOr(texts, kHotRefreshKey, settings.hot_refresh, ParseFlag);
  settings.unique_app_ids = SettingOr(texts, kUniqueIdsKey, settings.unique_app_ids, ParseFlag);
  // For 0, Kubernetes' client has defaults of its own.
  const std::int64_t qps = WholeOr(texts, kQpsKey, settings.calls_per_second);
  const std::int64_t burst = WholeOr(texts, kBurstKey, settings.call_burst);
  settings.calls_per_second = qps == 0 ? 5 : std::max<std::int64_t>(qps, 0);
  settings.call_burst = burst == 0 ? 10 : burst;
  return settings;
}

bool AdmissionProcesses(const SettingTexts& texts, const std::string& name_space) {
  return IsListed(texts, kProcessKey, name_space).value_or(true) &&
         !IsListed(texts, kBypassKey, name_space).value_or(false);
}

bool AdmissionLabels(const SettingTexts& texts, const std::string& name_space) {
  return IsListed(texts, kLabelKey, name_space).value_or(true) &&
         !IsListed(texts, kNoLabelKey, name_space).value_or(false);
}

void RequireValidSetting(const std::string& key, const SettingTexts& all) {
  const auto type = SettingTypes().find(key);
  if (type == SettingTypes().end()) return;
  try {
    ParseSetting(key, type->second, all);
  } catch (const BadValue& error) {
    throw BadValue(fmt::format("{}. With this value the scheduler dies at its start", error.what()));
  }
}

std::string WarningAboutSetting(const std::string& key, const std::string& value) {
  const auto type = SettingTypes().find(key);
  if (type == SettingTypes().end()) {
    static const RE2 kOfTheShim(R"((?i)^(services?|kubernetes|admissionController)(\.|$))");
    if (!RE2::PartialMatch(key, kOfTheShim)) return "";
    std::vector<std::string_view> keys;
    for (const auto& known : SettingTypes()) keys.push_back(known.first);
    const std::string unknown = UnknownName("setting", key, keys);
    const std::size_t guess = unknown.find("; did you mean");
    return fmt::format("YuniKorn 1.9 ignores the setting '{:.80}'{}", key,
                       guess == std::string::npos ? "" : unknown.substr(guess));
  }
  if (type->second == SettingType::kAdmissionFlag && !FindFlag(value))
    return key + " is not true or false, so the admission controller uses its default";
  if (type->second == SettingType::kPatterns && !SplitPatterns(value))
    return key + " is not a list of regular expressions, so the admission controller uses its default";
  return "";
}

void RequireModelled(const SettingTexts& texts) {
  constexpr std::int64_t kLeastCapacity = 1000;
  const auto refuse = [](std::string_view key, std::string_view why) {
    throw BadValue(fmt::format("{} is not modelled {}", key, why));
  };
  if (WholeOr(texts, kCapacityKey, kLeastCapacity) < kLeastCapacity)
    refuse(kCapacityKey, "below 1000: the shim reorders or drops the events that do not fit");
  if (ServiceSettings::Of(texts).scheduling_interval > 1h) refuse(kIntervalKey, "above 1h");
  if (ServiceSettings::Of(texts).call_burst < 0 && ServiceSettings::Of(texts).calls_per_second > 0)
    refuse(kBurstKey, "below 0: every call to the API server fails");
  for (const auto& [key, text] : texts) {
    const auto type = SettingTypes().find(key);
    const bool is_bad_identity = type != SettingTypes().end() && type->second == SettingType::kPodIdentity &&
                                 ParseNumber<std::int32_t>(text).value_or(-1) < 0;
    if (is_bad_identity || (key == "service.placeholderImage" && Trim(text) != text))
      refuse(key, "with this value: Kubernetes refuses every placeholder that has it");
  }
}

void RequireModelledChange(const SettingTexts& before, const SettingTexts& after) {
  const ServiceSettings old_settings = ServiceSettings::Of(before);
  const ServiceSettings new_settings = ServiceSettings::Of(after);
  for (const auto& [key, differs] : {std::pair(kPolicyGroupKey, old_settings.policy_group != new_settings.policy_group),
                                     {kNoGangsKey, old_settings.gangs_disabled != new_settings.gangs_disabled},
                                     {kUniqueIdsKey, old_settings.unique_app_ids != new_settings.unique_app_ids}}) {
    if (differs) throw BadValue(fmt::format("a reload that changes {} is not modelled", key));
  }
}

}  // namespace ykchaos
