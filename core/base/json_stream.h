// Walks a large JSON file once, with no tree in memory. Go leaves empty things out, or writes them as null.
#pragma once

#include <cstring>
#include <functional>
#include <map>
#include <string>
#include <string_view>

// Left to itself, simdjson lays its parser out differently in optimised and unoptimised files.
#define SIMDJSON_DEVELOPMENT_CHECKS 0
#include <simdjson.h>

#include "core/base/time.h"

namespace ykchaos {

using JsonValue = simdjson::ondemand::value;

// Calls `read` on each field of the top object. Throws InputError, with the line and the cause, for whatever goes wrong
// in there too. `what` is "a state dump".
void WalkJsonFile(std::string text, const std::string& file, std::string_view what,
                  const std::function<void(std::string_view, JsonValue)>& read);

// Unescaping every key would copy half the file.
inline std::string_view RawKey(simdjson::ondemand::field& field) {
  const char* key = field.key().raw();
  return {key, static_cast<std::size_t>(std::strchr(key, '"') - key)};
}

// Reads a value only to see that it is well formed.
void CheckSyntax(JsonValue value);

// simdjson skips what nobody reads without looking at it, and so would not notice a damaged file.
template <typename Read>
void ReadOrCheck(JsonValue value, const Read& read) {
  const char* start = value.current_location();
  read();
  if (const char* now = nullptr; value.current_location().get(now) == simdjson::SUCCESS && now == start)
    CheckSyntax(value);
}

template <typename Read>
void ForEachField(JsonValue object, const Read& read) {
  if (object.is_null()) return;
  for (simdjson::ondemand::field field : object.get_object())
    ReadOrCheck(field.value(), [&] { read(RawKey(field), field.value()); });
}

template <typename Read>
void ForEachItem(JsonValue list, const Read& read) {
  if (list.is_null()) return;
  for (JsonValue item : list.get_array()) ReadOrCheck(item, [&] { read(item); });
}

template <typename Read>
void WithField(JsonValue object, std::string_view wanted, const Read& read) {
  ForEachField(object, [&](std::string_view key, JsonValue value) {
    if (key == wanted) read(value);
  });
}

// The text that this returns is valid only until the walk over the file ends.
inline std::string_view TextOf(JsonValue value) {
  return value.is_null() ? std::string_view() : std::string_view(value.get_string());
}

std::map<std::string, std::string> LabelsOf(JsonValue map);
// Limits the number to a range in which the oracles can add to it without overflow.
Time TimeOfNanoseconds(JsonValue number);
// RFC 3339. kNever for an empty text.
Time TimeOfText(std::string_view text);

}  // namespace ykchaos
