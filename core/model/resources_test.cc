#include "core/model/resources.h"

#include <algorithm>
#include <map>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace ykchaos {
namespace {

// The slow, obvious twin: a map, with sums in wider numbers.
using NaiveResources = std::map<ResourceType, std::int64_t>;

NaiveResources AnyAmounts() {
  using Limits = std::numeric_limits<std::int64_t>;
  const auto amount = rc::gen::oneOf(rc::gen::inRange<std::int64_t>(-3, 4), rc::gen::arbitrary<std::int64_t>(),
                                     rc::gen::element(Limits::min(), Limits::max()));
  NaiveResources amounts;
  for (const ResourceType type : {0U, 1U, 2U, 15U}) {
    if (*rc::gen::arbitrary<bool>()) amounts[type] = *amount;
  }
  return amounts;
}

Resources FromNaive(const NaiveResources& naive) {
  Resources resources;
  for (const auto& [type, amount] : naive) resources.Set(type, amount);
  return resources;
}

NaiveResources NaiveSum(NaiveResources left, const NaiveResources& right, int sign, bool keep_new_types) {
  using Limits = std::numeric_limits<std::int64_t>;
  for (const auto& [type, amount] : right) {
    if (!keep_new_types && !left.contains(type)) continue;
    const __int128_t sum = static_cast<__int128_t>(left[type]) + sign * static_cast<__int128_t>(amount);
    left[type] = static_cast<std::int64_t>(std::clamp<__int128_t>(sum, Limits::min(), Limits::max()));
  }
  return left;
}

RC_GTEST_PROP(Resources, SumsSaturateAndKeepTheRightTypes, ()) {
  const NaiveResources left = AnyAmounts();
  const NaiveResources right = AnyAmounts();
  RC_ASSERT(FromNaive(left) + FromNaive(right) == FromNaive(NaiveSum(left, right, 1, true)));
  RC_ASSERT(FromNaive(left) - FromNaive(right) == FromNaive(NaiveSum(left, right, -1, true)));
  RC_ASSERT(FromNaive(left).AddOnOwnTypes(FromNaive(right)) == FromNaive(NaiveSum(left, right, 1, false)));
  RC_ASSERT(FromNaive(left).SubtractOnOwnTypes(FromNaive(right)) == FromNaive(NaiveSum(left, right, -1, false)));
}

RC_GTEST_PROP(Resources, TheThreeFitsDifferOnMissingAndNegativeLimits, ()) {
  const NaiveResources amounts = AnyAmounts();
  const NaiveResources limit = AnyAmounts();
  bool strict = true;
  bool open = true;
  bool with_sign = true;
  for (const auto& [type, amount] : amounts) {
    const bool is_limited = limit.contains(type);
    const std::int64_t most = is_limited ? limit.at(type) : 0;
    strict = strict && amount <= std::max<std::int64_t>(most, 0);
    open = open && (!is_limited || amount <= std::max<std::int64_t>(most, 0));
    with_sign = with_sign && (!is_limited || amount <= most);
  }
  RC_ASSERT(FromNaive(amounts).FitsStrict(FromNaive(limit)) == strict);
  RC_ASSERT(FromNaive(amounts).FitsOpen(FromNaive(limit)) == open);
  RC_ASSERT(FromNaive(amounts).FitsSigned(FromNaive(limit)) == with_sign);
}

RC_GTEST_PROP(Resources, MinimumKeepsATypeThatOnlyOneSideHas, ()) {
  const NaiveResources left = AnyAmounts();
  const NaiveResources right = AnyAmounts();
  NaiveResources lowest = left;
  for (const auto& [type, amount] : right)
    lowest[type] = left.contains(type) ? std::min(left.at(type), amount) : amount;
  RC_ASSERT(FromNaive(left).LowerTo(FromNaive(right)) == FromNaive(lowest));
}

TEST(Resources, MissingIsNotZero) {
  Resources zero = {{kVcore, 0}};
  EXPECT_NE(zero, Resources());
  EXPECT_TRUE(zero.SameAmounts(Resources()));
  EXPECT_EQ(zero.Prune(), Resources());
}

}  // namespace
}  // namespace ykchaos
