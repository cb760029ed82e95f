#include "core/base/json_stream.h"

#include <algorithm>
#include <cstdint>
#include <ctime>

#include <fmt/core.h>

#include "core/base/json_syntax.h"
#include "core/base/text.h"

namespace ykchaos {

namespace {

// The key and the value that starts at `offset`, as they are written.
std::string_view FieldAt(std::string_view text, std::size_t offset) {
  const std::size_t start = text.find_last_of(",{[", offset - 1) + 1;
  return Trim(text.substr(start, text.find_first_of(",}]\r\n", offset) - start));
}

}  // namespace

void WalkJsonFile(std::string text, const std::string& file, std::string_view what,
                  const std::function<void(std::string_view, JsonValue)>& read) {
  if (text.starts_with("\xef\xbb\xbf")) text.replace(0, 3, "   ");
  const std::size_t size = text.size();
  text.reserve(size + simdjson::SIMDJSON_PADDING);
  const auto line_at = [&](const char* place) {
    return static_cast<int>(std::count(std::as_const(text).data(), place, '\n')) + 1;
  };
  simdjson::ondemand::parser parser;
  simdjson::ondemand::document document;
  std::string_view section;
  const auto fail = [&](std::string_view cause) {
    // simdjson does not say what is wrong with the syntax, or where, so a slower parser is asked.
    RequireJsonObject(text, file, what);
    const char* place = text.data();
    if (!section.empty() && document.current_location().get(place) != simdjson::SUCCESS) place = text.data();
    throw InputError(
        {file, line_at(place)},
        fmt::format("is not {} as YuniKorn and Kubernetes write it; in '{:.40}': {}", what, section, cause));
  };
  try {
    document = parser.iterate(text.data(), size, text.capacity());
    for (simdjson::ondemand::field field : document.get_object())
      ReadOrCheck(field.value(), [&] { read(section = RawKey(field), field.value()); });
    if (document.current_location().error() == simdjson::SUCCESS) throw BadValue("more text follows its end");
  } catch (const simdjson::simdjson_error& error) {
    const char* place = nullptr;
    if (error.error() == simdjson::INCORRECT_TYPE && !section.empty() &&
        document.current_location().get(place) == simdjson::SUCCESS)
      fail(fmt::format("{:.80} is a value of the wrong type", FieldAt(text, place - text.data())));
    fail(error.what());
  } catch (const BadValue& error) {
    fail(error.what());
  }
}

void CheckSyntax(JsonValue value) {
  using Type = simdjson::ondemand::json_type;
  if (value.current_depth() > kMaxJsonDepth) throw BadValue("it is nested too deeply");
  const Type type = value.type();
  simdjson::error_code error = simdjson::SUCCESS;
  if (type == Type::object) {
    for (simdjson::ondemand::field field : value.get_object()) CheckSyntax(field.value());
  } else if (type == Type::array) {
    for (const JsonValue item : value.get_array()) CheckSyntax(item);
  } else if (type == Type::string) {
    error = value.get_raw_json_string().error();
  } else if (type == Type::number) {
    error = value.get_double().error();
  } else if (!value.is_null()) {
    error = value.get_bool().error();
  }
  if (error != simdjson::SUCCESS) throw simdjson::simdjson_error(error);
}

std::map<std::string, std::string> LabelsOf(JsonValue map) {
  std::map<std::string, std::string> labels;
  ForEachField(map, [&](std::string_view key, JsonValue value) { labels.emplace(key, TextOf(value)); });
  return labels;
}

Time TimeOfNanoseconds(JsonValue number) { return Time(std::max<std::int64_t>(number.get_int64(), 0) / 1000); }

Time TimeOfText(std::string_view text) {
  std::string written(text);
  if (written.empty()) return kNever;
  if (const std::size_t dot = written.find('.'); dot != std::string::npos)
    written.erase(dot, written.find_first_of("Z+-", dot) - dot);
  // RFC 3339 allows either.
  std::ranges::replace(written, ' ', 'T');
  std::tm parts = {};
  if (strptime(written.c_str(), "%Y-%m-%dT%H:%M:%S%z", &parts) == nullptr)
    throw BadValue(fmt::format("'{:.40}' is not a time", written));
  const long offset = parts.tm_gmtoff;
  return 1s * std::max<std::int64_t>(timegm(&parts) - offset, 0);
}

}  // namespace ykchaos
