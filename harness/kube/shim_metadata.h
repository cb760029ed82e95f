// What YuniKorn's shim makes of a pod's labels and annotations. Most keys count in only one of the two.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/model/service_settings.h"
#include "harness/kube/api_objects.h"

namespace ykchaos {

// The annotation yunikorn.apache.org/KEY, such as task-group-name. Empty if there is none.
std::string_view YuniKornAnnotation(const Labels& annotations, std::string_view key);

// As Go reads a flag, which is how YuniKorn reads its settings. None for anything else.
std::optional<bool> ParseGoFlag(std::string_view text);

bool IsForYuniKorn(const ApiPod& pod);
// The id that the pod names. Empty if it names none.
std::string_view NamedApplicationOf(const ApiPod& pod);
// Whether the shim makes an application for this pod alone.
bool HasOwnApplication(const ApiPod& pod, const SettingTexts& settings);
// Empty for another scheduler's pod.
std::string ApplicationOf(const ApiPod& pod, const SettingTexts& settings = {});
std::string_view QueueOf(const ApiPod& pod);
bool IsPlaceholder(const ApiPod& pod);
// Returns nothing if the pod does not say, in which case its PriorityClass decides.
std::optional<bool> AllowsPreemption(const ApiPod& pod);

}  // namespace ykchaos
