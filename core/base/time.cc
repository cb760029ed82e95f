#include "core/base/time.h"

#include <array>
#include <cstdint>
#include <optional>

#include <fmt/core.h>

#include "core/base/decimal.h"
#include "core/base/errors.h"

namespace ykchaos {
namespace {

struct Unit {
  std::string_view name;
  std::int64_t nanoseconds;
};

constexpr auto kUnits = std::to_array<Unit>({{"h", 3'600'000'000'000},
                                             {"m", 60'000'000'000},
                                             {"s", 1'000'000'000},
                                             {"ms", 1'000'000},
                                             {"us", 1'000},
                                             {"\u00b5s", 1'000},
                                             {"\u03bcs", 1'000},
                                             {"ns", 1}});

std::optional<std::int64_t> TakeUnit(std::string_view& text) {
  const std::string_view name = text.substr(0, text.find_first_of("0123456789."));
  text.remove_prefix(name.size());
  for (const Unit& unit : kUnits) {
    if (unit.name == name) return unit.nanoseconds;
  }
  return std::nullopt;
}

}  // namespace

Duration ParseDuration(std::string_view text) {
  std::string_view rest = text;
  const bool negative = rest.starts_with('-');
  if (negative || rest.starts_with('+')) rest.remove_prefix(1);
  if (rest == "0") return 0s;

  std::int64_t total = 0;
  do {
    const std::optional<Decimal> number = TakeDecimal(rest);
    const std::optional<std::int64_t> unit = TakeUnit(rest);
    if (!number || !unit) {
      throw BadValue(
          fmt::format("'{:.40}' is not a duration; write a number and a unit, as in 500ms, 30s or 1h", text));
    }
    const std::optional<std::int64_t> part = number->TimesRoundedUp(*unit);
    if (!part || __builtin_add_overflow(total, *part, &total)) {
      throw BadValue(fmt::format("the duration '{:.40}' is too long", text));
    }
  } while (!rest.empty());

  const Duration duration(total / 1000 + (total % 1000 == 0 ? 0 : 1));
  return negative ? -duration : duration;
}

std::string FormatDuration(Duration duration) {
  // Scenarios read better in seconds, so minutes and hours start at five of them.
  if (duration >= 5h && duration % 1h == 0s) return fmt::format("{}h", duration / 1h);
  if (duration >= 5min && duration % 1min == 0s) return fmt::format("{}m", duration / 1min);
  if (duration % 1s == 0s) return fmt::format("{}s", duration / 1s);
  if (duration % 1ms == 0s) return fmt::format("{}ms", duration / 1ms);
  return fmt::format("{}us", duration.count());
}

std::string FormatTime(Time time) { return fmt::format("{:.3f}s", Seconds(time)); }

std::string FormatRoughly(Duration duration) {
  if (duration < 59950ms) return duration == 0s ? "0s" : fmt::format("{:.1f}s", Seconds(duration));
  const auto seconds = std::chrono::round<std::chrono::seconds>(duration);
  if (seconds < 1h) return fmt::format("{}m{}s", seconds / 1min, seconds % 1min / 1s);
  const auto minutes = std::chrono::round<std::chrono::minutes>(duration);
  return fmt::format("{}h{}m", minutes / 1h, minutes % 1h / 1min);
}

}  // namespace ykchaos
