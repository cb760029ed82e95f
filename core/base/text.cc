#include "core/base/text.h"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include <fmt/core.h>
#include <fmt/format.h>

namespace ykchaos {
namespace {

std::size_t EditDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < to.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i] ? 0 : 1);
      diagonal = row[i + 1];
      row[i + 1] = std::min({replaced, row[i] + 1, diagonal + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string Lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string Join(std::span<const std::string> parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string JoinSome(std::span<const std::string> parts, std::size_t most) {
  if (parts.size() <= most) return Join(parts);
  return fmt::format("{} and {} more", Join(parts.first(most)), parts.size() - most);
}

std::string Plural(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool GlobMatches(const std::string& glob, const std::string& name) {
  return fnmatch(glob.c_str(), name.c_str(), 0) == 0;
}

std::string UnknownName(std::string_view what, std::string_view name, std::span<const std::string_view> known) {
  constexpr std::size_t kLongestQuoted = 80;
  name = name.substr(0, kLongestQuoted);
  if (known.empty()) return fmt::format("unknown {} '{}'", what, name);
  const std::string lower = Lower(name);
  const auto nearest =
      std::ranges::min_element(known, {}, [&](std::string_view other) { return EditDistance(lower, Lower(other)); });
  constexpr std::size_t kMostListed = 50;
  if (2 * EditDistance(lower, Lower(*nearest)) > std::max(name.size(), nearest->size()) && known.size() <= kMostListed)
    return fmt::format("unknown {} '{}'; it should be one of {}.", what, name, fmt::join(known, ", "));
  return fmt::format("unknown {} '{}'; did you mean '{}'?", what, name, *nearest);
}

}  // namespace ykchaos
