// Exact decimal numbers. Durations and quantities must not pass through floating point: 0.1 CPU is exactly 100m.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ykchaos {

// digits x 10^exponent.
struct Decimal {
  // Empty if the product does not fit 63 bits.
  std::optional<std::int64_t> TimesRoundedUp(std::int64_t factor) const;

  std::uint64_t digits = 0;
  std::int64_t exponent = 0;
};

// Removes "12", "1.5" or ".5" from the front of `text`. Digits past the nineteenth are dropped.
std::optional<Decimal> TakeDecimal(std::string_view& text);

}  // namespace ykchaos
