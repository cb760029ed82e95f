#include "harness/kube/shim_metadata.h"

#include <algorithm>
#include <array>
#include <initializer_list>

#include <fmt/core.h>

#include "oracles/roster.h"

namespace ykchaos {
namespace {

std::string_view ValueIn(const Labels& tags, const std::string& key) {
  const auto found = tags.find(key);
  return found == tags.end() ? std::string_view() : found->second;
}

std::string_view FirstGiven(std::initializer_list<std::string_view> values) {
  const auto* given = std::ranges::find_if_not(values, &std::string_view::empty);
  return given == values.end() ? std::string_view() : *given;
}

}  // namespace

std::string_view YuniKornAnnotation(const Labels& annotations, std::string_view key) {
  return ValueIn(annotations, std::string("yunikorn.apache.org/").append(key));
}

std::optional<bool> ParseGoFlag(std::string_view text) {
  if (std::ranges::count(std::array{"1", "t", "T", "true", "True", "TRUE"}, text) > 0) return true;
  if (std::ranges::count(std::array{"0", "f", "F", "false", "False", "FALSE"}, text) > 0) return false;
  return std::nullopt;
}

bool IsForYuniKorn(const ApiPod& pod) { return pod.scheduler == "yunikorn"; }

std::string_view NamedApplicationOf(const ApiPod& pod) {
  return FirstGiven({ValueIn(pod.labels, "yunikorn.apache.org/app-id"), YuniKornAnnotation(pod.annotations, "app-id"),
                     ValueIn(pod.labels, "applicationId"), ValueIn(pod.labels, "spark-app-selector")});
}

bool HasOwnApplication(const ApiPod& pod, const SettingTexts& settings) {
  const std::string_view named = NamedApplicationOf(pod);
  if (!named.empty()) return named.ends_with(kOwnApplicationSuffix);
  return ParseGoFlag(ValueIn(settings, "admissionController.filtering.generateUniqueAppId")).value_or(false);
}

std::string ApplicationOf(const ApiPod& pod, const SettingTexts& settings) {
  if (!IsForYuniKorn(pod)) return "";
  const std::string_view named = NamedApplicationOf(pod);
  if (!HasOwnApplication(pod, settings))
    return named.empty() ? fmt::format("yunikorn-{}-autogen", pod.name_space).substr(0, 63) : std::string(named);
  if (named.empty()) return fmt::format("{:.26}-{}", pod.name_space, pod.uid);
  return fmt::format("{}-{}", named.substr(0, named.size() - kOwnApplicationSuffix.size()), pod.uid);
}

std::string_view QueueOf(const ApiPod& pod) {
  return FirstGiven({ValueIn(pod.labels, "yunikorn.apache.org/queue"), YuniKornAnnotation(pod.annotations, "queue"),
                     ValueIn(pod.labels, "queue")});
}

bool IsPlaceholder(const ApiPod& pod) {
  // The last two are from older releases, and are still read.
  for (const std::string_view flag :
       {ValueIn(pod.annotations, "internal.yunikorn.apache.org/placeholder"),
        YuniKornAnnotation(pod.annotations, "placeholder"), ValueIn(pod.labels, "placeholder")}) {
    if (const std::optional<bool> is_set = ParseGoFlag(flag)) return *is_set;
  }
  return false;
}

std::optional<bool> AllowsPreemption(const ApiPod& pod) {
  const std::string_view allowed = YuniKornAnnotation(pod.annotations, "allow-preemption");
  if (allowed != "true" && allowed != "false") return std::nullopt;
  return allowed == "true";
}

}  // namespace ykchaos
