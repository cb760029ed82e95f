#include "core/base/go_scalars.h"

#include <string>

#include <gmock/gmock.h>

namespace ykchaos {
namespace {

template <typename Read>
auto ReadScalar(Read read, const std::string& text) {
  const YamlFile file("key: " + text, "q.yaml");
  return read(YamlValue::Only(file, "a map").Get("key"));
}

TEST(GoScalars, ReadWholeNumbersInEveryNotation) {
  for (const char* eight : {"8", "+8", "010", "0o10", "0x8", "0b1000", "0_8", "8.9", "0.8e1"})
    EXPECT_EQ(ReadScalar(GoUnsigned, eight), 8U) << eight;
  for (const char* refused : {"'8'", "-8", "eight", "1e30", ".nan"})
    EXPECT_THROW(ReadScalar(GoUnsigned, refused), InputError) << refused;
}

TEST(GoScalars, TakeAQuotedYesButNoQuotedTrue) {
  EXPECT_TRUE(ReadScalar(GoBool, "'yes'"));
  EXPECT_FALSE(ReadScalar(GoBool, "Off"));
  for (const char* refused : {"'true'", "tRUE", "1"}) EXPECT_THROW(ReadScalar(GoBool, refused), InputError) << refused;
}

}  // namespace
}  // namespace ykchaos
