#include "harness/yunikorn/config/config_remarks.h"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/core.h>
#include <fmt/format.h>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/base/time.h"
#include "core/model/quantity.h"

namespace ykchaos {
namespace {

using Words = std::initializer_list<std::string_view>;

std::string UnlessOneOf(const std::string& value, Words words) {
  return std::ranges::count(words, value) > 0 ? "" : fmt::format("{}", fmt::join(words, " or "));
}

std::string UnlessPositiveDuration(const std::string& value) {
  try {
    if (ParseDuration(value) > 0s) return "";
  } catch (const BadValue&) {
    return "a duration with a unit, such as 30s";
  }
  return "a duration above zero, such as 1s";
}

// What the value should be, if it is not. None for a key that YuniKorn does not know.
std::optional<std::string> WantedFor(std::string_view key, const std::string& value) {
  if (key == "application.sort.policy") return UnlessOneOf(value, {"fifo", "fair"});
  if (key == "application.sort.priority") return UnlessOneOf(Lower(value), {"enabled", "disabled"});
  if (key == "priority.policy") return UnlessOneOf(Lower(value), {"default", "fence"});
  if (key == "preemption.policy") return UnlessOneOf(Lower(value), {"default", "fence", "disabled"});
  if (key == "priority.offset") return ParseNumber<std::int32_t>(value) ? "" : "a whole number of 32 bits";
  if (key == "application.unschedasks.backoff") return ParseNumber<std::uint64_t>(value) ? "" : "a whole number";
  if (key == "preemption.delay" || key == "quota.preemption.delay" || key == "application.unschedasks.backoff.delay")
    return UnlessPositiveDuration(value);
  return std::nullopt;
}

}  // namespace

std::string RemarkOnProperty(std::string_view key, const std::string& value) {
  constexpr auto kKnown = std::to_array<std::string_view>(
      {"application.sort.policy", "application.sort.priority", "priority.policy", "priority.offset",
       "preemption.policy", "preemption.delay", "quota.preemption.delay", "application.unschedasks.backoff",
       "application.unschedasks.backoff.delay"});
  const std::optional<std::string> wanted = WantedFor(key, value);
  if (!wanted) return "YuniKorn ignores the " + UnknownName("property", key, kKnown);
  return wanted->empty() ? ""
                         : fmt::format("YuniKorn ignores the value '{:.40}' of {}, and uses the default. Write {}.",
                                       value, key, *wanted);
}

std::string RemarkOnAmount(std::string_view type, const std::string& text, std::int64_t amount) {
  if (type == "cpu") return "YuniKorn calls CPUs vcore, so no pod ever counts against cpu. Write vcore.";
  if (type != "memory" || amount == 0 || !ParseNumber<std::int64_t>(Trim(text))) return "";
  if (amount % kMebibyte == 0)
    return fmt::format("memory has no unit, so it is {} bytes. If that is meant, write {}.", amount,
                       FormatQuantity(amount, kMemory));
  return fmt::format(
      "memory has no unit, so it is {0} bytes. Releases before 1.0 took it for megabytes; if that is meant, write "
      "{0}M.",
      amount);
}

}  // namespace ykchaos
