#include "core/base/go_scalars.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <string>
#include <utility>

#include <fmt/core.h>
#include <re2/re2.h>

namespace ykchaos {
namespace {

struct GoNumber {
  // It holds any whole number of 64 bits.
  long double value;
  bool is_whole;
};

GoNumber ResolveNumber(const YamlValue& value) {
  std::string text = value.Text();
  if (value.IsQuoted()) value.Fail(fmt::format("YuniKorn refuses quotes around the value of {}", value.key()));
  if (RE2::FullMatch(text, R"([-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))"))
    return {std::strtold(text.erase(text.find('.'), 1).c_str(), nullptr), false};
  if (!text.starts_with('_')) std::erase(text, '_');
  const bool is_negative = text.starts_with('-');
  for (const auto& [pattern, base] :
       {std::pair("0[xX]([[:xdigit:]]+)", 16), {"0[bB]([01]+)", 2}, {"0[oO]?([0-7]+)", 8}, {R"((0|[1-9]\d*))", 10}}) {
    std::string digits;
    std::uint64_t whole = 0;
    if (RE2::FullMatch(text, std::string("[-+]?") + pattern, &digits) &&
        std::from_chars(digits.data(), digits.data() + digits.size(), whole, base).ec == std::errc())
      return {static_cast<long double>(whole) * (is_negative ? -1 : 1), true};
  }
  if (!RE2::FullMatch(text, R"([-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?)"))
    value.Fail(fmt::format("{} should be a number, and is '{:.40}'", value.key(), value.Text()));
  return {std::strtod(text.c_str(), nullptr), false};
}

}  // namespace

bool GoBool(const YamlValue& value) {
  const std::string& text = value.Text();
  const bool is_word = RE2::FullMatch(text, "true|True|TRUE|false|False|FALSE");
  if (is_word && value.IsQuoted())
    value.Fail(fmt::format("YuniKorn refuses quotes around the value of {}", value.key()));
  if (!is_word && !RE2::FullMatch(text, "[yYnN]|yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF"))
    value.Fail(fmt::format("{} should be true or false, and is '{:.40}'", value.key(), text));
  return value.Bool();
}

std::uint64_t GoUnsigned(const YamlValue& value) {
  constexpr auto kLargest = static_cast<long double>(std::numeric_limits<std::uint64_t>::max());
  const auto [number, is_whole] = ResolveNumber(value);
  if (!std::islessequal(number, kLargest + 1) || (is_whole && number < 0))
    value.Fail(fmt::format("{} should be a whole number of 0 or more that fits 64 bits, and is '{:.40}'", value.key(),
                           value.Text()));
  // A negative fraction wraps around.
  return number <= -1 || number >= kLargest ? std::numeric_limits<std::uint64_t>::max()
                                            : static_cast<std::uint64_t>(std::max(number, 0.0L));
}

double GoFloat(const YamlValue& value) { return static_cast<double>(ResolveNumber(value).value); }

}  // namespace ykchaos
