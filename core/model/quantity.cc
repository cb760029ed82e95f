#include "core/model/quantity.h"

#include <array>
#include <optional>

#include <fmt/core.h>

#include "core/base/decimal.h"
#include "core/base/errors.h"
#include "core/base/text.h"

namespace ykchaos {
namespace {

struct Suffix {
  std::string_view name;
  int power_of_ten = 0;
  int power_of_two = 0;
};

// The suffixes of both notations. The binary ones come largest first, for FormatQuantity.
constexpr auto kSuffixes = std::to_array<Suffix>({{"Ei", 0, 60},
                                                  {"Pi", 0, 50},
                                                  {"Ti", 0, 40},
                                                  {"Gi", 0, 30},
                                                  {"Mi", 0, 20},
                                                  {"Ki", 0, 10},
                                                  {""},
                                                  {"m", -3},
                                                  {"k", 3},
                                                  {"M", 6},
                                                  {"G", 9},
                                                  {"T", 12},
                                                  {"P", 15},
                                                  {"E", 18}});

std::optional<Suffix> FindSuffix(std::string_view name) {
  for (const Suffix& suffix : kSuffixes) {
    if (suffix.name == name) return suffix;
  }
  return std::nullopt;
}

std::optional<Suffix> FindKubernetesSuffix(std::string_view name) {
  if (const std::optional<Suffix> suffix = FindSuffix(name)) return suffix;
  if (name == "u") return Suffix{name, -6};
  if (name == "n") return Suffix{name, -9};
  if (!name.starts_with('e') && !name.starts_with('E')) return std::nullopt;
  const std::optional<int> exponent = ParseNumber<int>(name.substr(1));
  if (!exponent) return std::nullopt;
  return Suffix{name, *exponent};
}

std::int64_t Scale(std::string_view text, Decimal number, const Suffix& suffix, ResourceType type) {
  number.exponent += std::int64_t{suffix.power_of_ten} + (type == kVcore ? 3 : 0);
  const std::optional<std::int64_t> amount = number.TimesRoundedUp(std::int64_t{1} << suffix.power_of_two);
  if (!amount) throw BadValue(fmt::format("the quantity '{:.40}' does not fit 63 bits", text));
  return *amount;
}

}  // namespace

std::int64_t ParseKubernetesQuantity(std::string_view text, ResourceType type) {
  std::string_view rest = Trim(text);
  if (rest.starts_with('-')) throw BadValue(fmt::format("the quantity '{:.40}' is negative", text));
  if (rest.starts_with('+')) rest.remove_prefix(1);
  const std::optional<Decimal> number = TakeDecimal(rest);
  const std::optional<Suffix> suffix = FindKubernetesSuffix(rest);
  if (!number || !suffix) {
    throw BadValue(fmt::format("'{:.40}' is not a Kubernetes quantity, such as 2, 500m or 4Gi", text));
  }
  return Scale(text, *number, *suffix, type);
}

std::int64_t ParseConfigQuantity(std::string_view text, ResourceType type) {
  std::string_view rest = Trim(text);
  const std::optional<Decimal> number = TakeDecimal(rest);
  const std::optional<Suffix> suffix = FindSuffix(Trim(rest));
  if (!number || !suffix || text.find('.') != std::string_view::npos) {
    throw BadValue(
        fmt::format("'{:.40}' is not a YuniKorn quantity: a whole number and an optional suffix, such as "
                    "2, 500m or 4Gi",
                    text));
  }
  if (suffix->name == "m" && type != kVcore) {
    throw BadValue(fmt::format("'{:.40}': YuniKorn takes the suffix m only for vcore", text));
  }
  return Scale(text, *number, *suffix, type);
}

std::string FormatQuantity(std::int64_t amount, ResourceType type) {
  if (type == kVcore) return amount % 1000 == 0 ? fmt::format("{}", amount / 1000) : fmt::format("{}m", amount);
  if (type == kMemory && amount != 0) {
    for (const Suffix& suffix : kSuffixes) {
      const std::int64_t unit = std::int64_t{1} << suffix.power_of_two;
      if (amount % unit == 0) return fmt::format("{}{}", amount / unit, suffix.name);
    }
  }
  return fmt::format("{}", amount);
}

}  // namespace ykchaos
