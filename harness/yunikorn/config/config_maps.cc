#include "harness/yunikorn/config/config_maps.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/gzip.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

namespace ykchaos {
namespace {

bool HoldsQueues(const ConfigEntry& entry) {
  return entry.yaml.key() == "partitions" || IsMeantAsQueues(entry.yaml) || IsQueueText(entry.text);
}

bool HasRole(const std::vector<ConfigMap>& maps, ConfigMap::Role role) {
  return std::ranges::count(maps, role, &ConfigMap::role) > 0;
}

// ConfigMaps that one scheduler could not have at the same time count as several configs.
void RequireOneScheduler(const std::vector<ConfigMap>& maps) {
  std::map<std::pair<ConfigMap::Role, std::string_view>, std::string_view> texts;
  std::string_view name_space;
  for (const ConfigMap& map : maps) {
    for (const auto& [key, entry] : map.entries) {
      if (name_space.empty()) name_space = map.name_space;
      const bool agrees = texts.try_emplace({map.role, key}, entry.text).first->second == entry.text;
      if (agrees && (map.name_space.empty() || map.name_space == name_space)) continue;
      std::vector<std::string> places;
      places.reserve(maps.size());
      for (const ConfigMap& each : maps) places.push_back(each.place);
      RefuseSeveralConfigs(entry.yaml.file(), places);
    }
  }
}

ConfigEntries Flatten(const std::vector<ConfigMap>& maps, std::vector<std::string>& notices) {
  ConfigEntries flat;
  for (const ConfigMap::Role role : {ConfigMap::Role::kConfigs, ConfigMap::Role::kDefaults}) {
    for (const ConfigMap& map : maps) {
      if (map.role != role) continue;
      for (const auto& [key, entry] : map.entries) {
        const ConfigEntry& winner = flat.try_emplace(key, entry).first->second;
        if (winner.text == entry.text || !HoldsQueues(entry)) continue;
        notices.push_back(NoticeAt(entry.yaml, fmt::format("YuniKorn does not use this {}: the one of {}, on line {}, "
                                                           "takes its place",
                                                           key, kConfigsName, winner.yaml.line())));
      }
    }
  }
  return flat;
}

std::string WhyUnread(const std::string& key, const ConfigEntry& entry, const ConfigEntries& flat,
                      const std::string& wanted) {
  const auto group = flat.find(kPolicyGroupKey);
  std::string why = fmt::format("YuniKorn never reads this queue text: it looks under the key {:.80}", wanted);
  if (group != flat.end()) why += fmt::format(", by {} on line {}", kPolicyGroupKey, group->second.yaml.line());
  if (!entry.mishap.empty()) return why + ". " + entry.mishap;
  if (key.ends_with(".gz")) return why + ", and unpacks only what stands under binaryData";
  if (!key.ends_with(".yaml")) return fmt::format("{}, and this is {:.80}", why, key);
  return fmt::format("{}. This key needs {}: {:.80}", why, kPolicyGroupKey, key.substr(0, key.rfind('.')));
}

}  // namespace

bool HoldsPartitions(const YamlValue& value) {
  const std::optional<YamlValue> partitions = value.IsMap() ? value.IgnoringCase().Find("partitions") : std::nullopt;
  return partitions && partitions->IsList() &&
         std::ranges::any_of(partitions->Items(), [](const YamlValue& item) { return item.Has("queues"); });
}

bool IsQueueText(const std::string& text) {
  static const RE2 kPartitions(R"((?mi)(?:^|[{,])\s*"?partitions"?\s*:)");
  static const RE2 kQueues(R"((?i)\bqueues"?\s*:)");
  static const RE2 kWrapper(R"((?m)^[ \t]*["']?(?:yunikornDefaults|configuration|[\w.-]+\.ya?ml)["']?\s*:)");
  return RE2::PartialMatch(text, kPartitions) && RE2::PartialMatch(text, kQueues) && !RE2::PartialMatch(text, kWrapper);
}

bool IsMeantAsQueues(const YamlValue& value) {
  static const RE2 kUsualKey(R"((?i)\s*queues?[._]ya?ml(\.gz)?\s*)");
  if (value.IsMap()) return HoldsPartitions(value) || std::ranges::any_of(value.Entries(), IsMeantAsQueues);
  if (!value.IsScalar() || Trim(value.Text()).empty()) return false;
  return RE2::FullMatch(std::string(value.key()), kUsualKey) || Lower(value.key()).ends_with(".yaml.gz") ||
         IsQueueText(value.Text());
}

bool IsLeftOut(const YamlValue& value, std::vector<std::string>& notices) {
  if (!value.IsNull()) return false;
  notices.push_back(NoticeAt(
      value,
      fmt::format(
          "{:.80} has no value, and is taken as not set. Remove it: not every way of applying the file drops it.",
          value.key())));
  return true;
}

void AddDataOf(const YamlValue& object, ConfigEntries& entries, std::vector<std::string>& notices) {
  static const RE2 kNoText(R"([-+]?[\d.]+|(?i:true|false|yes|no|on|off))");
  for (const YamlValue& value : object.EntriesOf("data")) {
    if (IsLeftOut(value, notices)) continue;
    if (value.IsMap() || value.IsList()) {
      value.Fail(fmt::format("Kubernetes refuses this ConfigMap, since {:.80} is not text. Put a | after the colon",
                             value.key()));
    }
    if (!value.IsQuoted() && RE2::FullMatch(value.Text(), kNoText)) {
      notices.push_back(NoticeAt(
          value, fmt::format("Kubernetes refuses a ConfigMap unless every value is text. Put {:.40} in quotes.",
                             value.Text())));
    }
    entries.insert_or_assign(std::string(value.key()), ConfigEntry{value, value.Text()});
  }
  std::size_t unpacked = 0;
  for (const YamlValue& value : object.EntriesOf("binaryData")) AddPacked(value, entries, unpacked);
}

// The shim drops the key's last part, whatever that is, and keeps the value only if that part was gz.
void AddPacked(const YamlValue& value, ConfigEntries& entries, std::size_t& unpacked) {
  ConfigEntry entry = {value};
  entry.is_unpacked = Lower(value.key()).ends_with(".gz");
  if (entry.is_unpacked) entry.text = value.Parsed(UnpackBase64Gzip);
  if (!entry.is_unpacked) entry.mishap = "Under binaryData it reads only gzip, under a key that ends in .gz";
  unpacked += entry.text.size();
  if (unpacked > kMaxYamlBytes)
    value.Fail(fmt::format("the packed values add up to more than {} MiB", kMaxYamlBytes >> 20));
  entries.insert_or_assign(std::string(value.key().substr(0, value.key().rfind('.'))), std::move(entry));
}

SettingTexts ReadSettings(const ConfigEntries& entries, std::vector<std::string>& notices) {
  SettingTexts settings;
  for (const auto& [key, entry] : entries) {
    if (!key.ends_with(".yaml") && !HoldsQueues(entry)) settings.emplace(key, entry.text);
  }
  for (const auto& [key, text] : settings) {
    const ConfigEntry& entry = entries.at(key);
    const std::string mishap = entry.mishap.empty() ? "" : ". " + entry.mishap;
    try {
      RequireValidSetting(key, settings);
    } catch (const BadValue& error) {
      if (HasTemplatePlaceholder(text))
        entry.yaml.Fail(key + " is an unrendered template placeholder; render the template first");
      entry.yaml.Fail(fmt::format("{}: {}{}", key, error.what(), mishap));
    }
    if (const std::string warning = WarningAboutSetting(key, text); !warning.empty())
      notices.push_back(NoticeAt(entry.yaml, warning + mishap));
  }
  return settings;
}

EffectiveConfig Merge(const std::vector<ConfigMap>& maps, std::vector<std::string>& notices) {
  RequireOneScheduler(maps);
  const ConfigEntries flat = Flatten(maps, notices);
  EffectiveConfig config = {.settings = ReadSettings(flat, notices)};
  std::string wanted = ServiceSettings::Of(config.settings).QueueKey();

  // The group may be set in the other ConfigMap, if the file does not have that.
  const bool has_both = HasRole(maps, ConfigMap::Role::kDefaults) && HasRole(maps, ConfigMap::Role::kConfigs);
  if (!flat.contains(wanted) && !flat.contains(kPolicyGroupKey) && !has_both) {
    std::vector<std::string> places;
    for (const auto& [key, entry] : flat) {
      if (!key.ends_with(".yaml") || !HoldsQueues(entry)) continue;
      places.push_back(fmt::format("{} (line {})", key, entry.yaml.line()));
      wanted = key;
    }
    if (places.size() > 1) RefuseSeveralConfigs(flat.at(wanted).yaml.file(), places);
    if (places.size() == 1) {
      const std::string group = config.settings[kPolicyGroupKey] = wanted.substr(0, wanted.rfind('.'));
      notices.push_back(NoticeAt(
          flat.at(wanted).yaml, fmt::format("YuniKorn reads {:.80} only with {}: {:.80}, which this file does not set. "
                                            "Unless the other ConfigMap does, it runs its built-in default.",
                                            wanted, kPolicyGroupKey, group)));
    }
  }

  if (const auto used = flat.find(wanted); used != flat.end() && !used->second.text.empty())
    config.queues = used->second;
  for (const auto& [key, entry] : flat) {
    if ((key == wanted && config.queues) || !HoldsQueues(entry)) continue;
    const std::string why = WhyUnread(key, entry, flat, wanted);
    if (!config.queues) entry.yaml.Fail(why + ". As it is, YuniKorn runs its built-in default");
    notices.push_back(NoticeAt(entry.yaml, why));
  }
  for (const ConfigMap& map : maps) {
    const auto overridden = map.entries.find(wanted);
    if (config.queues || overridden == map.entries.end() || !HoldsQueues(overridden->second)) continue;
    overridden->second.yaml.Fail(
        fmt::format("YuniKorn never reads this queue text: the empty {} on line {} takes its "
                    "place, and so it runs its built-in default",
                    wanted, flat.at(wanted).yaml.line()));
  }
  return config;
}

std::string NoticeAt(const YamlValue& where, std::string_view text) {
  return fmt::format("{}:{}: {}", where.file(), where.line(), text);
}

void RefuseSeveralConfigs(const std::string& file, const std::vector<std::string>& places) {
  throw InputError({file}, fmt::format("holds {} queue configs, so save the one that you mean on its own: {}",
                                       places.size(), JoinSome(places, 10)));
}

}  // namespace ykchaos
