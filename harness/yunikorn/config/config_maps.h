// YuniKorn's two ConfigMaps, and what the shim makes of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/yaml_value.h"
#include "core/model/service_settings.h"

namespace ykchaos {

inline constexpr std::string_view kDefaultsName = "yunikorn-defaults";
inline constexpr std::string_view kConfigsName = "yunikorn-configs";

struct ConfigEntry {
  // Where the user wrote it.
  YamlValue yaml;
  // What the shim gets.
  std::string text;
  // If Helm or the shim turns what was written into something else: how, and what to do about it.
  std::string mishap;
  bool is_unpacked = false;
};

using ConfigEntries = std::map<std::string, ConfigEntry>;

struct ConfigMap {
  // The second overrides the first, key by key.
  enum class Role : std::uint8_t { kDefaults, kConfigs };

  Role role = Role::kConfigs;
  std::string name_space;
  // For messages.
  std::string place;
  ConfigEntries entries;
};

// Kafka's manifests, for one, have `partitions` too.
bool HoldsPartitions(const YamlValue& value);
// Whether this is meant as a queue config, be it a valid one or not. Helm values that contain queue text are not.
bool IsQueueText(const std::string& text);
// The same for a value of any kind, which may be packed or lack its `|`.
bool IsMeantAsQueues(const YamlValue& value);

// Adds `data` and `binaryData`. Throws InputError for a value that is not text. Adds to `notices`.
void AddDataOf(const YamlValue& object, ConfigEntries& entries, std::vector<std::string>& notices);
// Whether the key has no value, in which case this adds a notice. `kubectl apply` drops such a key.
bool IsLeftOut(const YamlValue& value, std::vector<std::string>& notices);
// For what stands under `binaryData`. `unpacked` counts the bytes, which are limited.
void AddPacked(const YamlValue& value, ConfigEntries& entries, std::size_t& unpacked);

struct EffectiveConfig {
  // None if YuniKorn runs its built-in default.
  std::optional<ConfigEntry> queues;
  SettingTexts settings;
};

// Throws InputError if the maps hold queue text and YuniKorn would read none, or if a setting would kill it.
EffectiveConfig Merge(const std::vector<ConfigMap>& maps, std::vector<std::string>& notices);

// Throws InputError if one would kill the scheduler. The queue texts among them are left out.
SettingTexts ReadSettings(const ConfigEntries& entries, std::vector<std::string>& notices);

// "FILE:LINE: text".
std::string NoticeAt(const YamlValue& where, std::string_view text);
[[noreturn]] void RefuseSeveralConfigs(const std::string& file, const std::vector<std::string>& places);

}  // namespace ykchaos
