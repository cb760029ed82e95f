// Small string helpers for reading names and writing messages.
#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ykchaos {

std::string Lower(std::string_view text);
std::string_view Trim(std::string_view text);
std::vector<std::string_view> Split(std::string_view text, char separator);
std::string Join(std::span<const std::string> parts, std::string_view separator = ", ");

// "a, b, c and 5 more".
std::string JoinSome(std::span<const std::string> parts, std::size_t most = 6);

// "1 pod", "2 pods".
std::string Plural(std::size_t count, std::string_view noun);

// Shell-style matching: `*`, `?` and `[...]`.
bool GlobMatches(const std::string& glob, const std::string& name);

// "unknown key 'cuont'; did you mean 'count'?"
std::string UnknownName(std::string_view what, std::string_view name, std::span<const std::string_view> known);

// The whole text as a decimal number, with an optional sign.
template <typename Number>
std::optional<Number> ParseNumber(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const char* const last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, number);
  if (error != std::errc() || end != last) return std::nullopt;
  return number;
}

}  // namespace ykchaos
