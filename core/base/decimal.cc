#include "core/base/decimal.h"

#include <limits>

namespace ykchaos {

std::optional<std::int64_t> Decimal::TimesRoundedUp(std::int64_t factor) const {
  constexpr auto kLargest = static_cast<__uint128_t>(std::numeric_limits<std::int64_t>::max());
  __uint128_t product = static_cast<__uint128_t>(digits) * static_cast<std::uint64_t>(factor);
  for (std::int64_t i = 0; i < exponent && product != 0 && product <= kLargest; ++i) product *= 10;
  for (std::int64_t i = 0; i > exponent && product > 1; --i) product = (product + 9) / 10;
  if (product > kLargest) return std::nullopt;
  return static_cast<std::int64_t>(product);
}

std::optional<Decimal> TakeDecimal(std::string_view& text) {
  constexpr std::uint64_t kRoomForAnotherDigit = 1'000'000'000'000'000'000;
  Decimal number;
  bool has_digit = false;
  bool in_fraction = false;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char letter = text.front();
    if (letter == '.' && !in_fraction) {
      in_fraction = true;
      continue;
    }
    if (letter < '0' || letter > '9') break;
    has_digit = true;
    if (number.digits < kRoomForAnotherDigit) {
      number.digits = number.digits * 10 + static_cast<std::uint64_t>(letter - '0');
      if (in_fraction) --number.exponent;
    } else if (!in_fraction) {
      ++number.exponent;
    }
  }
  if (!has_digit) return std::nullopt;
  return number;
}

}  // namespace ykchaos
