// Lets one template walk YAML and JSON alike. For JSON most of these functions are in json_stream.h.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "core/base/json_stream.h"
#include "core/base/yaml_value.h"

namespace ykchaos::either_syntax {

using ykchaos::ForEachField;
using ykchaos::ForEachItem;
using ykchaos::TextOf;

template <typename Read>
void ForEachField(const YamlValue& object, const Read& read) {
  for (const YamlValue& entry : object.Entries()) entry.Placing([&] { read(entry.key(), entry); });
}

template <typename Read>
void ForEachItem(const YamlValue& list, const Read& read) {
  for (const YamlValue& item : list.Items()) item.Placing([&] { read(item); });
}

inline std::string_view TextOf(const YamlValue& value) { return value.Text(); }

inline bool IsNull(const YamlValue& value) { return value.IsNull(); }
inline bool IsNull(JsonValue value) { return value.is_null(); }

inline bool FlagOf(const YamlValue& value) { return value.Bool(); }
inline bool FlagOf(JsonValue value) { return value.get_bool(); }

inline int LineOf(const YamlValue& value) { return value.line(); }
inline int LineOf(JsonValue /*value*/) { return 0; }

inline std::int64_t IntegerOf(const YamlValue& value, std::int64_t least, std::int64_t most) {
  return value.Integer(least, most);
}
inline std::int64_t IntegerOf(JsonValue value, std::int64_t least, std::int64_t most) {
  const std::int64_t number = value.get_int64();
  if (number < least || number > most) throw BadValue(fmt::format("{} is not from {} to {}", number, least, most));
  return number;
}

// Kubernetes takes a null field for an absent one.
template <typename Value, typename Read>
void ForEachSetField(Value object, const Read& read) {
  ForEachField(object, [&](std::string_view key, Value value) {
    if (!IsNull(value)) read(key, value);
  });
}

template <typename Value, typename Read>
void IfSet(Value object, std::string_view wanted, const Read& read) {
  ForEachField(object, [&](std::string_view key, Value value) {
    if (key == wanted && !IsNull(value)) read(value);
  });
}

}  // namespace ykchaos::either_syntax
