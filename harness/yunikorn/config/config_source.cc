#include "harness/yunikorn/config/config_source.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/gzip.h"
#include "core/base/text_file.h"
#include "harness/yunikorn/config/config_reader.h"

namespace ykchaos {
namespace {

// Text within text within text, as in the Helm values of an Argo CD Application.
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

// Kafka's manifests, for one, have `partitions` too.
bool HoldsPartitions(const YamlValue& map) {
  const std::optional<YamlValue> partitions = map.IgnoringCase().Find("partitions");
  return partitions && partitions->IsList() &&
         std::ranges::any_of(partitions->Items(), [](const YamlValue& item) { return item.Has("queues"); });
}

bool IsHelmValues(const YamlValue& map) {
  if (map.Has("kind")) return false;
  if (map.Has("yunikornDefaults") || map.Has("embedAdmissionController") || map.Has("enableSchedulerPlugin"))
    return true;
  return std::ranges::any_of(map.Children(), [](const YamlValue& child) {
    if (child.key() == "repository" && child.IsScalar()) return child.Text().ends_with("yunikorn");
    return child.IsMap() && (child.key() == "yunikorn" || IsHelmValues(child));
  });
}

// By an image's tag, a chart's label or a dump's build information.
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
    SearchDocuments(file, "", 0, false);
    if (const std::string notice = OtherReleaseNotice(file.name(), ReleaseShownIn(file.text())); !notice.empty())
      notices_.insert(notices_.begin(), notice);
    if (found_.empty()) TakeBuiltIn(file);
    if (found_.size() > 1) {
      std::vector<std::string> places;
      places.reserve(found_.size());
      for (const Found& found : found_) places.push_back(found.place);
      throw InputError({file.name()},
                       fmt::format("holds {} queue configs, so save the one that you mean on its own: {}",
                                   found_.size(), JoinSome(places, 10)));
    }
    const YamlValue& yaml = found_[0].yaml;
    RefusePlaceholders(yaml);
    return {std::make_shared<const QueueConfig>(ReadQueueConfig(yaml, types)), yaml.file(), std::move(notices_)};
  }

 private:
  struct Found {
    YamlValue yaml;
    std::string place;
  };

  void TakeBuiltIn(const YamlFile& file) {
    const std::vector<YamlValue> documents = YamlValue::Documents(file, "a queue config");
    if (documents.empty()) throw InputError({file.name(), 1}, "is empty, and should hold a queue config");
    if (documents.size() > 1 || !IsHelmValues(documents[0])) {
      throw InputError({file.name(), 1},
                       "holds no queue config: nothing in it has the key 'partitions'. Give a queues.yaml, the "
                       "ConfigMap that has it, or Helm values");
    }
    notices_.push_back(
        fmt::format("{}: these Helm values set no queues, so YuniKorn's built-in default applies: one queue for each "
                    "namespace, with no guarantee",
                    file.name()));
    found_.push_back({YamlValue::Only(texts_.emplace_back(kBuiltInConfig, file.name() + " (the built-in default)"),
                                      "a queue config")});
  }

  // With `is_queue_text`, what the file holds is a queue config whatever it looks like.
  void SearchDocuments(const YamlFile& file, const std::string& outer_place, int depth, bool is_queue_text) {
    for (const YamlValue& document : YamlValue::Documents(file, "a queue config")) {
      // A state dump has `partitions` of another sort.
      const bool is_bare =
          is_queue_text || (document.Has("partitions") && !document.Has("config") && !document.Has("kind"));
      std::string place = outer_place;
      if (const auto name = document.IsMap() ? document.FindAt({"metadata", "name"}) : std::nullopt;
          name && name->IsScalar())
        place += name->Text() + " ";
      if (is_bare) {
        found_.push_back(
            {document, outer_place.empty() ? fmt::format("line {}", document.line()) : std::string(Trim(outer_place))});
      } else {
        Search(document, place, depth);
      }
    }
  }

  void Search(const YamlValue& value, const std::string& place, int depth) {
    if (value.IsMap() && HoldsPartitions(value)) {
      found_.push_back({value.Has("partitions") ? value : value.IgnoringCase(),
                        fmt::format("{}{} (line {})", place, value.key(), value.line())});
      return;
    }
    const std::optional<YamlValue> group = value.IsMap() ? value.Find("service.policyGroup") : std::nullopt;
    const std::string used_key = group && group->IsScalar() ? group->Text() + ".yaml" : "queues.yaml";
    for (const YamlValue& child : value.Children()) {
      // kubectl's copy of what it last applied, and the text of another policy group.
      if (child.key().ends_with("last-applied-configuration") ||
          (value.Has(used_key) && group && child.key().ends_with(".yaml") && child.key() != used_key))
        continue;
      if (!child.IsScalar()) {
        Search(child, place, depth);
      } else if (child.key().ends_with(".yaml.gz")) {
        const std::string name = fmt::format("{}:{} ({}, unpacked)", child.file(), child.line(), child.key());
        SearchText(child, child.Parsed(UnpackBase64Gzip), name, place, depth, child.key() == used_key + ".gz");
      } else if (child.IsLiteralBlock()) {
        // So that its lines are the file's.
        SearchText(child, std::string(child.value_line(), '\n') + child.Text(), child.file(), place, depth,
                   child.key() == used_key);
      } else {
        SearchText(child, child.Text(), fmt::format("{}:{} (within {})", child.file(), child.line(), child.key()),
                   place, depth, child.key() == used_key);
      }
    }
  }

  void SearchText(const YamlValue& owner, const std::string& text, const std::string& name, const std::string& place,
                  int depth, bool is_queue_text) {
    static const RE2 kPartitionsKey(R"((?m)(?:^|[{,])\s*"?partitions"?\s*:)");
    if (depth == kDeepestText || Trim(text).empty() ||
        (!is_queue_text && !RE2::PartialMatch(text, kPartitionsKey) &&
         text.find("\\npartitions:") == std::string::npos))
      return;
    unpacked_ += text.size();
    if (unpacked_ > 2 * kMaxYamlBytes)
      owner.Fail(fmt::format("the texts within this file add up to more than {} MiB", 2 * kMaxYamlBytes >> 20));
    // An alias repeats its anchor's text, and is no second config.
    if (!seen_.insert(std::string(Trim(text))).second) return;
    SearchDocuments(texts_.emplace_back(text, name), fmt::format("{}{} (line {}) ", place, owner.key(), owner.line()),
                    depth + 1, is_queue_text);
  }

  std::deque<YamlFile> texts_;
  std::set<std::string> seen_;
  std::size_t unpacked_ = 0;
  std::vector<Found> found_;
  std::vector<std::string> notices_;
};

}  // namespace

FoundConfig FindQueueConfig(const YamlFile& file, ResourceTypes& types) { return ConfigFinder().Find(file, types); }

FoundConfig FindQueueConfig(const std::string& text, const std::string& name, ResourceTypes& types) {
  return FindQueueConfig(YamlFile(text, name), types);
}

std::string OtherReleaseNotice(const std::string& file, const std::string& release) {
  if (release.empty() || release == "1.9") return "";
  return fmt::format("{}: this is from YuniKorn {}, and ykchaos models 1.9; yours may behave otherwise", file, release);
}

}  // namespace ykchaos
