// The keys of YuniKorn's ConfigMaps other than the queue config, as the shim and the admission controller read them.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "core/base/time.h"

namespace ykchaos {

// As QueueConfig::settings holds them.
using SettingTexts = std::map<std::string, std::string>;

inline constexpr const char* kPolicyGroupKey = "service.policyGroup";

// The settings that change what the scheduler does. It reads all but `hot_refresh` only when it starts.
struct ServiceSettings {
  // Throws BadValue unless the texts have passed RequireValidSetting.
  static ServiceSettings Of(const SettingTexts& texts);

  // The key of the ConfigMaps that holds the queue config.
  std::string QueueKey() const { return policy_group + ".yaml"; }

  std::string policy_group = "queues";
  // The pause between the shim's ticks. Never negative.
  Duration scheduling_interval = 1s;
  bool gangs_disabled = false;
  // Once it is off, the scheduler takes no change to its ConfigMaps until it restarts.
  bool hot_refresh = true;
  // A pod that names no application is one of its own, and not part of its namespace's.
  bool unique_app_ids = false;
  // After a burst of this many calls to the API server, the shim makes only so many a second. 0 a second is no limit.
  std::int64_t call_burst = 1000;
  std::int64_t calls_per_second = 1000;
};

// Whether the admission controller hands the pods of this namespace to YuniKorn.
bool AdmissionProcesses(const SettingTexts& texts, const std::string& name_space);
// Whether it then gives them an application ID too, if they have none.
bool AdmissionLabels(const SettingTexts& texts, const std::string& name_space);

// Throws BadValue if the scheduler dies at its start with this value. `all` has the settings that it may depend on.
void RequireValidSetting(const std::string& key, const SettingTexts& all);
// Empty unless YuniKorn ignores the setting, as it does a misspelt key.
std::string WarningAboutSetting(const std::string& key, const std::string& value);

// These throw BadValue, and name a valid setting that could change an outcome in a way that is not modelled.
void RequireModelled(const SettingTexts& texts);
void RequireModelledChange(const SettingTexts& before, const SettingTexts& after);

}  // namespace ykchaos
