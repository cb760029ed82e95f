// The names that an enum's values have in files and reports.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace ykchaos {

// `names` are in the order of the enum's values, which start at 0.
template <typename Enum, std::size_t kCount>
struct EnumNames {
  constexpr std::string_view operator[](Enum value) const { return names[static_cast<std::size_t>(value)]; }

  std::optional<Enum> Find(std::string_view name) const {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return std::nullopt;
    return static_cast<Enum>(found - names.begin());
  }

  // Throws BadValue, which names the nearest known value.
  Enum Parse(std::string_view name) const {
    if (const std::optional<Enum> value = Find(name)) return *value;
    throw BadValue(UnknownName(what, name, names));
  }

  std::string_view what;
  std::array<std::string_view, kCount> names;
};

template <typename Enum, typename... Names>
constexpr auto NameEnum(std::string_view what, Names... names) {
  return EnumNames<Enum, sizeof...(Names)>{what, {names...}};
}

// For a table with one row for each value, in order. Each row has a `name`.
template <typename Enum, typename Row, std::size_t kCount>
constexpr auto NameRows(std::string_view what, const std::array<Row, kCount>& rows) {
  EnumNames<Enum, kCount> result{what, {}};
  for (std::size_t i = 0; i < kCount; ++i) result.names[i] = rows[i].name;
  return result;
}

// Whether each row's `id` is its own position, for a static_assert.
template <typename Row, std::size_t kCount>
constexpr bool RowsAreInOrder(const std::array<Row, kCount>& rows) {
  for (std::size_t i = 0; i < kCount; ++i) {
    if (static_cast<std::size_t>(rows[i].id) != i) return false;
  }
  return true;
}

}  // namespace ykchaos
