// The random choices that scenario generators make. Call them only inside Generate, which supplies the seed.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <utility>

#include "core/base/small_function.h"

namespace ykchaos {

// Runs `body` as a RapidCheck generator, whose choices depend on the seed alone.
void Generate(std::uint64_t seed, const std::function<void()>& body);

// Both bounds included.
int Between(int least, int most);

inline bool Percent(int chance) { return Between(0, 99) < chance; }

template <typename Range>
auto& AnyOf(Range& items) {
  return *std::next(std::begin(items), Between(0, static_cast<int>(std::size(items)) - 1));
}

template <typename Range>
auto OneOf(const Range& items) {
  return AnyOf(items);
}
template <typename Item>
Item OneOf(std::initializer_list<Item> items) {
  return AnyOf(items);
}

// Does one of the things, each with a chance in proportion to its number.
void WithOdds(std::initializer_list<std::pair<int, SmallFunction<>>> options);

}  // namespace ykchaos
