// A thin layer over yaml-cpp's emitter, for writers that leave defaults out.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include <yaml-cpp/emitter.h>
#include <yaml-cpp/emittermanip.h>

#include "core/base/time.h"

namespace ykchaos {

class YamlWriter {
 public:
  enum class Style : bool { kBlock, kOneLine };

  YamlWriter() { out_.SetDoublePrecision(15); }

  template <typename Value>
  void Field(std::string_view key, const Value& value) {
    Key(key);
    Item(value);
  }
  template <typename Value, typename Usual>
  void FieldUnless(std::string_view key, const Value& value, const Usual& usual) {
    if (value != usual) Field(key, value);
  }

  template <typename Value>
  void Item(const Value& value) {
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
      WriteText(value);
    } else if constexpr (std::is_same_v<Value, Duration>) {
      out_ << FormatDuration(value);
    } else if constexpr (requires { value.Text(); }) {
      WriteText(value.Text());
    } else {
      out_ << value;
    }
  }

  // An empty key is for a list item or the document itself.
  template <typename Body>
  void Map(std::string_view key, Style style, const Body& body) {
    Open(key, style);
    out_ << YAML::BeginMap;
    body();
    out_ << YAML::EndMap;
  }

  // These three write nothing for an empty range.
  template <typename Range, typename WriteItem>
  void List(std::string_view key, Style style, const Range& items, const WriteItem& write) {
    if (items.empty()) return;
    Open(key, style);
    out_ << YAML::BeginSeq;
    for (const auto& item : items) write(item);
    out_ << YAML::EndSeq;
  }
  template <typename Range>
  void List(std::string_view key, const Range& items) {
    List(key, Style::kOneLine, items, [&](const auto& item) { Item(item); });
  }
  template <typename Range>
  void Pairs(std::string_view key, const Range& pairs) {
    if (pairs.empty()) return;
    Map(key, Style::kOneLine, [&] {
      for (const auto& [name, value] : pairs) Field(name, value);
    });
  }
  // These two write nothing if there is no value, and do write one that is empty.
  template <typename Range>
  void List(std::string_view key, const std::optional<Range>& items) {
    if (items && items->empty()) EmptyList(key);
    if (items) List(key, *items);
  }
  template <typename Range>
  void Pairs(std::string_view key, const std::optional<Range>& pairs) {
    if (pairs && pairs->empty()) Map(key, Style::kOneLine, [] {});
    if (pairs) Pairs(key, *pairs);
  }

  void EmptyList(std::string_view key) {
    Open(key, Style::kOneLine);
    out_ << YAML::BeginSeq << YAML::EndSeq;
  }

  std::string Text() const { return std::string(out_.c_str()) + "\n"; }

 private:
  void WriteText(std::string_view text) {
    // yaml-cpp leaves some of these bare, as YAML 1.2 allows. The reader takes YAML 1.1, as YuniKorn does.
    if (text.find_first_of(":?") != std::string_view::npos) out_ << YAML::DoubleQuoted;
    out_ << std::string(text);
  }
  void Key(std::string_view key) {
    out_ << YAML::Key;
    WriteText(key);
    out_ << YAML::Value;
  }
  void Open(std::string_view key, Style style) {
    if (!key.empty()) Key(key);
    if (style == Style::kOneLine) out_ << YAML::Flow;
  }

  YAML::Emitter out_;
};

}  // namespace ykchaos
