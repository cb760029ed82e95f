#include "harness/yunikorn/config/config_source.h"

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "harness/yunikorn/config/config_maps.h"
#include "harness/yunikorn/config/config_reader.h"
#include "harness/yunikorn/config/helm_values.h"

namespace ykchaos {
namespace {

// How deeply YAML may be nested as text inside YAML. An Argo CD Application holds Helm values, which hold queue text.
constexpr int kDeepestText = 3;

constexpr const char* kBuiltInConfig = R"(partitions:
- name: default
  placementrules: [{name: tag, value: namespace, create: true}]
  queues: [{name: root, submitacl: '*'}]
)";

void RefusePlaceholders(const YamlValue& value) {
  if (HasTemplatePlaceholder(value.key()) || (value.IsScalar() && HasTemplatePlaceholder(value.Text()))) {
    value.Fail("the queue config has an unrendered template placeholder here; render the template first");
  }
  for (const YamlValue& child : value.Children()) RefusePlaceholders(child);
}

// Values that say nothing of queues, such as those of a parent chart that only turn YuniKorn on.
bool MentionsTheChart(const YamlValue& map) {
  return !map.Has("kind") && std::ranges::any_of(map.Children(), [](const YamlValue& child) {
    if (child.key() == "repository" && child.IsScalar()) return child.Text().ends_with("yunikorn");
    return child.IsMap() && (child.key() == "yunikorn" || MentionsTheChart(child));
  });
}

std::string TextAt(const YamlValue& map, std::initializer_list<std::string_view> path) {
  const std::optional<YamlValue> value = map.FindAt(path);
  return value && value->IsScalar() ? value->Text() : "";
}

// A ConfigMap's data with nothing around it.
bool IsLooseData(const YamlValue& map) {
  static const RE2 kFileName(R"(\.ya?ml(\.gz)?$)");
  return std::ranges::any_of(map.Entries(), [](const YamlValue& child) {
    return child.IsScalar() && RE2::PartialMatch(std::string(child.key()), kFileName) && IsMeantAsQueues(child);
  });
}

// The YuniKorn release that an image's tag, a chart's label or a dump's build information names.
std::string ReleaseShownIn(const std::string& text) {
  static const RE2 kVersion(R"((?:\b(?:scheduler|scheduler-plugin|yunikorn)-|buildVersion"?: *"?)v?(\d+\.\d+)\.\d)");
  std::string release;
  for (const std::string_view line : Split(text, '\n')) {
    if (!Trim(line).starts_with('#') && RE2::PartialMatch({line.data(), line.size()}, kVersion, &release)) break;
  }
  return release;
}

class ConfigFinder {
 public:
  FoundConfig Find(const YamlFile& file, ResourceTypes& types) {
    SearchDocuments(file, "", 0);
    EffectiveConfig effective = Merge(maps_, notices_);
    if (effective.queues) bare_.push_back({ReadQueueText(*effective.queues), PlaceOf(effective.queues->yaml, "")});
    for (const auto& [where, why] : unread_) {
      if (bare_.empty()) where.Fail(why);
      notices_.push_back(NoticeAt(where, why));
    }
    if (bare_.empty()) TakeBuiltIn(file);
    if (bare_.size() > 1) {
      std::vector<std::string> places;
      places.reserve(bare_.size());
      for (const Bare& found : bare_) places.push_back(found.place);
      RefuseSeveralConfigs(file.name(), places);
    }
    if (const std::string notice = OtherReleaseNotice(file.name(), ReleaseShownIn(file.text())); !notice.empty())
      notices_.insert(notices_.begin(), notice);

    const YamlValue& yaml = bare_[0].yaml;
    RefusePlaceholders(yaml);
    QueueConfig config = ReadQueueConfig(yaml, types);
    config.settings = std::move(effective.settings);
    if (effective.queues) RequireStartable(config, yaml.file());
    // The reply of /ws/v1/config has the settings here.
    ConfigEntries extra;
    for (const YamlValue& entry : yaml.EntriesOf("extra")) extra.emplace(entry.key(), ConfigEntry{entry, entry.Text()});
    config.settings.merge(ReadSettings(extra, notices_));
    return {std::make_shared<const QueueConfig>(std::move(config)), yaml.file(), std::move(notices_)};
  }

 private:
  // A queue config that stands in no ConfigMap, or has been taken out of one.
  struct Bare {
    YamlValue yaml;
    std::string place;
  };

  static std::string PlaceOf(const YamlValue& value, const std::string& outer_place) {
    return fmt::format("{}{} (line {})", outer_place, value.key(), value.line());
  }

  void TakeBuiltIn(const YamlFile& file) {
    const std::vector<YamlValue> documents = YamlValue::Documents(file, "a queue config");
    if (documents.empty()) throw InputError({file.name(), 1}, "is empty, and should hold a queue config");
    const bool has_defaults = std::ranges::count(maps_, ConfigMap::Role::kDefaults, &ConfigMap::role) > 0;
    // kubectl writes a List when it is asked for both, even if only one exists.
    if (!maps_.empty() && !has_defaults && TextAt(documents[0], {"kind"}) != "List") {
      throw InputError({file.name(), 1},
                       fmt::format("holds no queue config: {0} sets no queues, so they come from {1}. Give both: "
                                   "kubectl get configmap {1} {0} --ignore-not-found -o yaml",
                                   kConfigsName, kDefaultsName));
    }
    if (maps_.empty() && (documents.size() > 1 || !MentionsTheChart(documents[0]))) {
      throw InputError({file.name(), 1},
                       "holds no queue config: nothing in it has the key 'partitions'. Give a queues.yaml, the "
                       "ConfigMap that has it, or Helm values");
    }
    notices_.push_back(
        fmt::format("{}: this sets no queues, so YuniKorn's built-in default applies: one queue for each namespace, "
                    "with no guarantee",
                    file.name()));
    bare_.push_back({YamlValue::Only(texts_.emplace_back(kBuiltInConfig, file.name() + " (the built-in default)"),
                                     "a queue config")});
  }

  YamlValue ReadQueueText(const ConfigEntry& entry) {
    if (!entry.yaml.IsScalar()) {
      entry.yaml.Fail(
          fmt::format("{} is not text. {}, and with that the scheduler dies at its start. Put a | after the colon",
                      entry.yaml.key(), entry.mishap));
    }
    const YamlFile& text = Parse(entry);
    if (text.documents().empty())
      entry.yaml.Fail(
          "this holds no partition. YuniKorn takes its built-in default only for a text that is wholly empty");
    const YamlValue yaml = YamlValue::Only(text, "a queue config");
    RefusePlaceholders(yaml);
    // Unlike a reply of /ws/v1/config, this goes to the scheduler as it is.
    yaml.AllowKeys({"partitions", "checksum"});
    return yaml;
  }

  const YamlFile& Parse(const ConfigEntry& entry, const YamlOptions& options = {}) {
    const YamlValue& owner = entry.yaml;
    if (entry.is_unpacked)
      return texts_.emplace_back(entry.text,
                                 fmt::format("{}:{} ({}, unpacked)", owner.file(), owner.line(), owner.key()), options);
    // The blank lines in front give the text the line numbers that it has in the file.
    if (owner.IsLiteralBlock())
      return texts_.emplace_back(std::string(owner.value_line(), '\n') + entry.text, owner.file(), options);
    return texts_.emplace_back(entry.text, fmt::format("{}:{} (within {})", owner.file(), owner.line(), owner.key()),
                               options);
  }

  void SearchDocuments(const YamlFile& file, const std::string& outer_place, int depth) {
    for (const YamlValue& document : YamlValue::Documents(file, "a queue config")) {
      // A state dump has `partitions` of another sort.
      if (document.Has("partitions") && !document.Has("config") && !document.Has("kind") &&
          !IsChartValues(document, true)) {
        // This document is the queue text itself, in which YuniKorn's parser allows no repeated key.
        if (bare_.empty()) RefuseRepeatedKeys(file);
        bare_.push_back(
            {document, outer_place.empty() ? fmt::format("line {}", document.line()) : std::string(Trim(outer_place))});
      } else {
        Search(document, outer_place, depth, true);
      }
    }
  }

  void Search(const YamlValue& value, const std::string& place, int depth, bool is_outermost = false) {
    if (value.IsScalar()) {
      SearchText(value, place, depth);
    } else if (IsChartValues(value, is_outermost)) {
      AddMap({ConfigMap::Role::kDefaults, "", fmt::format("{}Helm values (line {})", place, value.line()),
              RenderDefaults(value, notices_)});
    } else if (value.IsMap() && TakeAsConfigMap(value, place)) {
      return;
    } else if (HoldsPartitions(value)) {
      bare_.push_back({value.Has("partitions") ? value : value.IgnoringCase(), PlaceOf(value, place)});
    } else if (value.IsMap() && IsLooseData(value)) {
      TakeLooseData(value, place);
    } else {
      for (const YamlValue& child : value.Children()) {
        // kubectl's copy of what it last applied.
        if (!child.key().ends_with("last-applied-configuration")) Search(child, place, depth);
      }
    }
  }

  // False if it is no ConfigMap, or one that has nothing to do with YuniKorn.
  bool TakeAsConfigMap(const YamlValue& object, const std::string& place) {
    const std::string kind = TextAt(object, {"kind"});
    const std::string name = TextAt(object, {"metadata", "name"}) + (kind.empty() ? TextAt(object, {"name"}) : "");
    const bool has_data = std::ranges::any_of(std::array{"data", "binaryData"}, [&](const char* key) {
      const std::optional<YamlValue> data = object.Find(key);
      return data && data->IsMap();
    });
    if (kind != "ConfigMap" && kind != "Secret" && !(kind.empty() && has_data)) return false;
    const bool is_own = kind != "Secret" && (name == kDefaultsName || name == kConfigsName);
    std::optional<YamlValue> queues;
    for (const YamlValue& part : object.Entries()) {
      if (part.key() == "metadata" || !(part.key() == "partitions" || IsMeantAsQueues(part))) continue;
      queues = part;
      if (kind == "ConfigMap" && part.key() != "data" && part.key() != "binaryData")
        unread_.emplace_back(part, "YuniKorn never reads this queue text: in a ConfigMap it belongs under data");
    }
    if (!is_own && !queues) return false;
    if (queues && !is_own && (kind == "Secret" || (!kind.empty() && !name.empty() && !HasTemplatePlaceholder(name)))) {
      unread_.emplace_back(*queues, fmt::format("YuniKorn never reads this queue text: it is in the {} '{:.80}', and "
                                                "YuniKorn reads only the ConfigMaps {} and {}",
                                                kind, name, kConfigsName, kDefaultsName));
      return true;
    }
    ConfigMap map = {name == kDefaultsName ? ConfigMap::Role::kDefaults : ConfigMap::Role::kConfigs,
                     TextAt(object, {"metadata", "namespace"}),
                     fmt::format("{}{} (line {})", place, name, object.line())};
    AddDataOf(object, map.entries, notices_);
    AddMap(std::move(map));
    return true;
  }

  void TakeLooseData(const YamlValue& data, const std::string& place) {
    ConfigMap map = {.place = PlaceOf(data, place)};
    std::size_t unpacked = 0;
    for (const YamlValue& value : data.Entries()) {
      // Every key of YuniKorn's has a dot.
      if (!value.IsScalar() || value.key().find('.') == std::string_view::npos) continue;
      if (value.key().ends_with(".gz")) {
        AddPacked(value, map.entries, unpacked);
      } else {
        map.entries.emplace(value.key(), ConfigEntry{value, value.Text()});
      }
    }
    AddMap(std::move(map));
  }

  void AddMap(ConfigMap map) {
    for (const auto& entry : map.entries) Count(entry.second.yaml, entry.second.text);
    maps_.push_back(std::move(map));
  }

  void Count(const YamlValue& owner, const std::string& text) {
    unpacked_ += text.size();
    if (unpacked_ > 2 * kMaxYamlBytes)
      owner.Fail(fmt::format("the texts within this file add up to more than {} MiB", 2 * kMaxYamlBytes >> 20));
  }

  void SearchText(const YamlValue& owner, const std::string& place, int depth) {
    static const RE2 kTelltale(R"re((?m)(?:^|[{,]|\\n)\s*"?(?:partitions|yunikornDefaults)"?\s*:)re");
    if (depth == kDeepestText || !RE2::PartialMatch(owner.Text(), kTelltale)) return;
    // Kafka has `partitions` too.
    if (owner.Text().find("queues") == std::string::npos && owner.Text().find("yunikorn") == std::string::npos) return;
    Count(owner, owner.Text());
    // An alias repeats its anchor's text, and is no second config.
    if (!seen_.insert(std::string(Trim(owner.Text()))).second) return;
    const YamlFile& text = Parse({owner, owner.Text()}, {.takes_repeated_keys = true});
    notices_.insert(notices_.end(), text.warnings().begin(), text.warnings().end());
    SearchDocuments(text, PlaceOf(owner, place) + " ", depth + 1);
  }

  std::deque<YamlFile> texts_;
  std::set<std::string> seen_;
  std::size_t unpacked_ = 0;
  std::vector<ConfigMap> maps_;
  std::vector<Bare> bare_;
  // Queue text that YuniKorn would never read, and why.
  std::vector<std::pair<YamlValue, std::string>> unread_;
  std::vector<std::string> notices_;
};

}  // namespace

FoundConfig FindQueueConfig(const YamlFile& file, ResourceTypes& types) { return ConfigFinder().Find(file, types); }

FoundConfig FindQueueConfig(const std::string& text, const std::string& name, ResourceTypes& types) {
  const YamlFile file(text, name, {.takes_repeated_keys = true});
  FoundConfig found = FindQueueConfig(file, types);
  found.notices.insert(found.notices.begin(), file.warnings().begin(), file.warnings().end());
  return found;
}

void RefuseRepeatedKeys(const YamlFile& file) {
  if (file.warnings().empty()) return;
  // With the default options, the parser throws at the repeated key.
  const YamlFile strict(file.text(), file.name());
}

std::string OtherReleaseNotice(const std::string& file, const std::string& release) {
  // The chart calls itself 0.0.0 between releases.
  if (release.empty() || release == "0.0" || release == "1.9") return "";
  return fmt::format("{}: this is from YuniKorn {}, and ykchaos models 1.9; yours may behave otherwise", file, release);
}

}  // namespace ykchaos
