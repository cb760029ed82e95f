// Quantities and durations.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/base/errors.h"
#include "core/base/time.h"
#include "core/model/quantity.h"

namespace ykchaos {
namespace {

TEST(KubernetesQuantity, ReadsEveryNotationExactly) {
  EXPECT_EQ(ParseKubernetesQuantity("0.1", kVcore), 100);
  EXPECT_EQ(ParseKubernetesQuantity("1500m", kVcore), 1500);
  EXPECT_EQ(ParseKubernetesQuantity("100u", kVcore), 1);
  EXPECT_EQ(ParseKubernetesQuantity("010", kVcore), 10'000);
  EXPECT_EQ(ParseKubernetesQuantity("1.5Gi", kMemory), std::int64_t{3} << 29);
  EXPECT_EQ(ParseKubernetesQuantity("12e2", kMemory), 1200);
  EXPECT_EQ(ParseKubernetesQuantity("1E", kMemory), 1'000'000'000'000'000'000);
}

TEST(KubernetesQuantity, RefusesWhatKubernetesRefusesAndWhatOverflows) {
  for (const char* text : {"", "-1", "1GB", "1gi", "1 Gi", "1,5", "Gi", "8Ei", "1e999999999", "99999999999999999999"}) {
    EXPECT_THROW(ParseKubernetesQuantity(text, kMemory), BadValue) << text;
  }
}

TEST(ConfigQuantity, HasNoFractionAndMilliOnlyForVcore) {
  EXPECT_EQ(ParseConfigQuantity("2", kVcore), 2000);
  EXPECT_EQ(ParseConfigQuantity("4 Gi", kMemory), std::int64_t{4} << 30);
  for (const char* text : {"1.5", "500m", "1e3", "+1", "1K"})
    EXPECT_THROW(ParseConfigQuantity(text, kMemory), BadValue) << text;
}

RC_GTEST_PROP(Quantity, BothNotationsReadWhatIsWritten, ()) {
  const auto amount = *rc::gen::inRange<std::int64_t>(0, 1 << 20) << *rc::gen::inRange(0, 40);
  const ResourceType type = *rc::gen::element(kVcore, kMemory, kPods);
  RC_ASSERT(ParseKubernetesQuantity(FormatQuantity(amount, type), type) == amount);
  RC_ASSERT(ParseConfigQuantity(FormatQuantity(amount, type), type) == amount);
}

TEST(Durations, AreGoDurations) {
  EXPECT_EQ(ParseDuration("1m30s"), 90s);
  EXPECT_EQ(ParseDuration("1.5h"), 90min);
  EXPECT_EQ(ParseDuration("0"), 0s);
  EXPECT_EQ(ParseDuration("1ns"), 1us);
  for (const char* text : {"", "5", "1d", "s", "1 s", "9999999h"}) EXPECT_THROW(ParseDuration(text), BadValue) << text;
}

RC_GTEST_PROP(Durations, ReadWhatIsWritten, ()) {
  const Duration duration = *rc::gen::inRange(0, 1000) * *rc::gen::element<Duration>(1us, 1ms, 1s, 1min, 1h);
  RC_ASSERT(ParseDuration(FormatDuration(duration)).count() == duration.count());
}

}  // namespace
}  // namespace ykchaos
