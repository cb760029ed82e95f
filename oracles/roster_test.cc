#include "oracles/roster.h"

#include <optional>

#include <gtest/gtest.h>

namespace ykchaos {
namespace {

// A search keeps a copy of a failing run, and reads it after the round that played it is gone.
TEST(Roster, ACopyOutlivesItsOriginal) {
  std::optional<Roster> original = Roster({}, {});
  const PodId plain = original->MintPod(original->GroupFor({.name = "job", .app = "shared"}));
  const PodId single = original->MintPod(original->GroupFor({.name = "lone", .app = "own-uniqueautogen"}));
  const Roster copy = *original;
  original.emplace(Roster({}, {})).GroupFor({.name = "other", .app = "other"});
  EXPECT_EQ(copy.Name(plain), "job-0");
  EXPECT_EQ(copy.Spec(single).app, "own-uid-1");
}

}  // namespace
}  // namespace ykchaos
