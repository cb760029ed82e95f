#include "core/base/yaml_value.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"

namespace ykchaos {

YamlValue YamlValue::Only(const YamlFile& file, std::string_view what) {
  const std::vector<const YamlNode*>& documents = file.documents();
  if (documents.empty()) throw InputError({file.name(), 1}, fmt::format("is empty, and should hold {}", what));
  if (documents.size() > 1) {
    throw InputError({file.name(), documents[1]->line},
                     fmt::format("a second YAML document starts here; {} is one", what));
  }
  return {file, *documents[0], what, documents[0]->line};
}

std::vector<YamlValue> YamlValue::Documents(const YamlFile& file, std::string_view what) {
  std::vector<YamlValue> documents;
  for (const YamlNode* node : file.documents()) documents.push_back({file, *node, what, node->line});
  return documents;
}

void YamlValue::StreamItems(std::string text, std::string file, const std::function<void(const YamlValue&)>& take) {
  const YamlFile streamed(
      std::move(text), std::move(file),
      {.take_item = [&](const YamlFile& in, const YamlNode& item) { take({in, item, "items", item.line}); }});
  // What is left of them is empty, unless they are no list.
  for (const YamlValue& document : Documents(streamed, "a list")) document.ItemsOf("items");
}

YamlValue YamlValue::IgnoringCase() const { return {*file_, *node_, key_, line_, true}; }

bool YamlValue::Matches(std::string_view written, std::string_view key) const {
  return ignores_case_ ? Lower(written) == key : written == key;
}

std::vector<YamlValue> YamlValue::Children() const {
  if (IsScalar()) return {};
  return IsMap() ? Entries() : Items();
}

std::optional<YamlValue> YamlValue::FindAt(std::initializer_list<std::string_view> path) const {
  std::optional<YamlValue> value = *this;
  for (const std::string_view key : path) value = value && value->IsMap() ? value->Find(key) : std::nullopt;
  return value;
}

void YamlValue::Expect(YamlNode::Kind kind) const {
  constexpr std::array kNames = {"nothing", "a single value", "a list", "a map of keys and values"};
  if (node_->kind == kind || IsNull()) return;
  Fail(fmt::format("{} should be {}, and is {}", key_, kNames[static_cast<int>(kind)],
                   IsScalar() ? fmt::format("'{:.40}'", node_->text) : kNames[static_cast<int>(node_->kind)]));
}

const std::string& YamlValue::Text() const {
  Expect(YamlNode::Kind::kScalar);
  return node_->text;
}

std::vector<YamlValue> YamlValue::Items() const {
  Expect(YamlNode::Kind::kSequence);
  std::vector<YamlValue> items;
  for (const YamlNode* item : node_->items) {
    if (item->kind != YamlNode::Kind::kNull) items.push_back({*file_, *item, key_, item->line, ignores_case_});
  }
  return items;
}

std::vector<YamlValue> YamlValue::Entries() const {
  Expect(YamlNode::Kind::kMap);
  std::vector<YamlValue> entries;
  entries.reserve(node_->entries.size());
  for (const auto& [key, value] : node_->entries)
    entries.push_back({*file_, *value, key->text, key->line, ignores_case_});
  return entries;
}

std::vector<std::string> YamlValue::Texts() const {
  std::vector<std::string> texts;
  for (const YamlValue& item : Items()) texts.push_back(item.Text());
  return texts;
}

void YamlValue::AllowKeys(std::span<const std::string_view> keys) const {
  for (const YamlValue& entry : Entries()) {
    if (std::ranges::none_of(keys, [&](std::string_view key) { return Matches(entry.key(), key); }))
      entry.Fail(UnknownName("key", entry.key(), keys));
  }
}

bool YamlValue::Has(std::string_view key) const {
  return std::ranges::any_of(node_->entries, [&](const auto& entry) { return Matches(entry.first->text, key); });
}

std::optional<YamlValue> YamlValue::Find(std::string_view key) const {
  for (const YamlValue& entry : Entries()) {
    if (Matches(entry.key(), key) && !entry.IsNull()) return entry;
  }
  return std::nullopt;
}

YamlValue YamlValue::Get(std::string_view key) const {
  const std::optional<YamlValue> value = Find(key);
  if (!value) Fail(fmt::format("{} needs a value for '{}'", key_, key));
  return *value;
}

std::string YamlValue::TextOr(std::string_view key, std::string_view fallback) const {
  const std::optional<YamlValue> value = Find(key);
  return value ? value->Text() : std::string(fallback);
}

std::vector<YamlValue> YamlValue::ItemsOf(std::string_view key) const {
  const std::optional<YamlValue> value = Find(key);
  return value ? value->Items() : std::vector<YamlValue>();
}

std::vector<YamlValue> YamlValue::EntriesOf(std::string_view key) const {
  const std::optional<YamlValue> value = Find(key);
  return value ? value->Entries() : std::vector<YamlValue>();
}

std::map<std::string, std::string> YamlValue::TextsOf(std::string_view key) const {
  std::map<std::string, std::string> texts;
  for (const YamlValue& entry : EntriesOf(key)) texts.emplace(entry.key(), entry.Text());
  return texts;
}

bool YamlValue::FlagOr(std::string_view key, bool fallback) const {
  const std::optional<YamlValue> value = Find(key);
  return value ? value->Bool() : fallback;
}

std::string YamlValue::AsName(std::string_view text, std::string_view what) const {
  constexpr std::size_t kLongest = 253;
  const std::string_view name = Trim(text);
  if (name.empty() || name.size() > kLongest ||
      std::ranges::any_of(name, [](unsigned char letter) { return std::iscntrl(letter) != 0; })) {
    Fail(fmt::format("{} should be one line of 1 to {} characters", what, kLongest));
  }
  return std::string(name);
}

bool YamlValue::Bool() const {
  const std::string word = Lower(Text());
  if (word == "true" || word == "yes" || word == "y" || word == "on") return true;
  if (word == "false" || word == "no" || word == "n" || word == "off") return false;
  Fail(fmt::format("{} should be true or false, and is '{:.40}'", key_, Text()));
}

std::int64_t YamlValue::Integer(std::int64_t least, std::int64_t most) const {
  std::string_view digits = Trim(Text());
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  const std::optional<std::int64_t> number = ParseNumber<std::int64_t>(digits);
  if (!number || *number < least || *number > most) {
    Fail(fmt::format("{} should be a whole number from {} to {}, and is '{:.40}'", key_, least, most, Text()));
  }
  return *number;
}

double YamlValue::Real() const {
  const std::optional<double> number = ParseNumber<double>(Trim(Text()));
  if (!number || !std::isfinite(*number)) Fail(fmt::format("{} should be a number, and is '{:.40}'", key_, Text()));
  return *number;
}

void RequireVersion(const YamlValue& file, std::string_view format, int newest) {
  const std::optional<YamlValue> version = file.Find("version");
  const std::int64_t found = version ? version->Integer(1, std::numeric_limits<int>::max()) : 1;
  if (version && found > newest) version->Fail(NewerFormat(format, found, newest));
}

}  // namespace ykchaos
