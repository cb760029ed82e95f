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

TEST(Roster, APlaceholderHasThePriorityOfItsOwnerAndTheSelectorOfTheFirstMember) {
  Roster roster({}, {});
  const Gang gang = {.groups = {{.name = "g"}}};
  roster.MintPod(roster.GroupFor({.name = "old", .app = "job", .priority = 5, .gang = gang}));
  PodSpec picky = {.name = "next", .app = "job", .priority = 7, .gang = gang};
  picky.selector = {{"pool", "fast"}};
  const PodId next = roster.MintPod(roster.GroupFor(picky));
  const PodId of_no_owner = roster.MintPlaceholder("job", "g");
  const PodId of_next = roster.MintPlaceholder("job", "g", next);
  EXPECT_EQ(roster.Spec(of_no_owner).priority, 5);
  EXPECT_EQ(roster.Spec(of_next).priority, 7);
  EXPECT_TRUE(roster.Spec(of_next).selector.empty());
  EXPECT_EQ(roster.Name(of_next), "tg-job-g-1");
  EXPECT_EQ(roster.Spec(roster.MintPlaceholder("job", "g", of_next)).priority, 7);
  EXPECT_FALSE(roster.MintPlaceholder("job", "other", next));
}

}  // namespace
}  // namespace ykchaos
