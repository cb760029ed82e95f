// Typed reading of YAML nodes. Everything here throws InputError with the file, the line and the cause.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/errors.h"
#include "core/base/small_function.h"
#include "core/base/yaml_document.h"

namespace ykchaos {

class YamlValue {
 public:
  // The file's only document. `what` names it in messages: "a scenario".
  static YamlValue Only(const YamlFile& file, std::string_view what);

  static std::vector<YamlValue> Documents(const YamlFile& file, std::string_view what);

  // Gives each item of the top-level list `items`, and holds only that one in memory.
  static void StreamItems(std::string text, std::string file, const std::function<void(const YamlValue&)>& take);

  // The key that it stands under, or that its list stands under.
  std::string_view key() const { return key_; }
  int line() const { return line_; }
  const std::string& file() const { return file_->name(); }
  bool IsNull() const { return node_->kind == YamlNode::Kind::kNull; }
  bool IsScalar() const { return node_->kind == YamlNode::Kind::kScalar; }
  bool IsQuoted() const { return node_->quoted; }
  bool IsList() const { return node_->kind == YamlNode::Kind::kSequence; }
  bool IsLiteralBlock() const { return node_->literal; }
  // Where the value itself begins, and not its key.
  int value_line() const { return node_->line; }
  // Here and below, keys are matched whatever their case. Go writes `Partitions` in JSON.
  YamlValue IgnoringCase() const;
  bool IsMap() const { return node_->kind == YamlNode::Kind::kMap; }

  [[noreturn]] void Fail(std::string_view cause) const { throw InputError({file(), line_}, cause); }

  // Null reads as empty, in all of these. Null list items are skipped.
  const std::string& Text() const;
  std::vector<YamlValue> Items() const;
  std::vector<YamlValue> Entries() const;
  std::vector<std::string> Texts() const;
  // The items or the entries, whichever it has.
  std::vector<YamlValue> Children() const;

  // Refuses any other key, and names the nearest of these.
  void AllowKeys(std::span<const std::string_view> keys) const;
  void AllowKeys(std::initializer_list<std::string_view> keys) const {
    AllowKeys(std::span(keys.begin(), keys.size()));
  }
  bool Has(std::string_view key) const;
  // None for a key that is absent or null.
  std::optional<YamlValue> Find(std::string_view key) const;
  std::optional<YamlValue> FindAt(std::initializer_list<std::string_view> path) const;
  YamlValue Get(std::string_view key) const;
  std::string TextOr(std::string_view key, std::string_view fallback = "") const;
  std::vector<YamlValue> ItemsOf(std::string_view key) const;
  std::vector<YamlValue> EntriesOf(std::string_view key) const;
  std::map<std::string, std::string> TextsOf(std::string_view key) const;
  bool FlagOr(std::string_view key, bool fallback) const;

  // Any one line of text, without the spaces around it.
  std::string Name() const { return AsName(Text(), key_); }
  // The same for a text that comes from within this value.
  std::string AsName(std::string_view text, std::string_view what) const;
  bool Bool() const;
  // Decimal, whatever zeros lead it.
  std::int64_t Integer(std::int64_t least, std::int64_t most) const;
  double Real() const;

  // Calls `parse` on the text, and gives a BadValue that it throws this value's place.
  template <typename Parse>
  auto Parsed(const Parse& parse) const {
    return Placing([&] { return parse(Text()); });
  }
  template <typename Action>
  auto Placing(const Action& action) const {
    try {
      return action();
    } catch (const BadValue& error) {
      Fail(std::string(key_) + ": " + error.what());
    }
  }

 private:
  YamlValue(const YamlFile& file, const YamlNode& node, std::string_view key, int line, bool ignores_case = false)
      : file_(&file), node_(&node), key_(key), line_(line), ignores_case_(ignores_case) {}

  bool Matches(std::string_view written, std::string_view key) const;
  void Expect(YamlNode::Kind kind) const;

  const YamlFile* file_;
  const YamlNode* node_;
  std::string_view key_;
  int line_;
  bool ignores_case_;
};

// Refuses a file whose `version` is newer. Call it first: a newer format may well have keys that this one lacks.
void RequireVersion(const YamlValue& file, std::string_view format, int newest);

}  // namespace ykchaos
