// User and group limits across reloads and the ends of applications. Each outcome of 1.9.0 here was seen on the binary.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "harness/scenario/scenario_reader.h"
#include "harness/sim/gtest_support.h"

namespace ykchaos {
namespace {

// The leaves root.a and root.b, with the limits of root and of root.a.
std::string Queues(const std::string& on_root, const std::string& on_a) {
  return fmt::format(
      "{{partitions: [{{name: default, queues: [{{name: root, submitacl: '*', limits: [{}], "
      "queues: [{{name: a, limits: [{}]}}, {{name: b}}]}}]}}]}}",
      on_root, on_a);
}

std::string CpusFor(const std::string& who, int cpus) {
  return fmt::format("{{{}, maxresources: {{vcore: {}}}}}", who, cpus);
}

std::string SubmitAt(int second, const std::string& name, const std::string& more) {
  return fmt::format("- {{at: {}s, submit: {{name: {}, user: kim, groups: [staff], cpu: 1, {}}}}}\n", second, name,
                     more);
}

std::string ReloadAt(int second, const std::string& queues) {
  return fmt::format("- {{at: {}s, reload: {{queues: {}}}}}\n", second, queues);
}

void ExpectOutcomes(const std::string& queues, const std::string& steps, const std::string& as_released,
                    const std::string& when_fixed) {
  Scenario scenario = ParseScenario("queues: " + queues + "\nnodes: [{name: node, cpu: 16}]\nsteps:\n" + steps);
  EXPECT_EQ(DescribePods(Play(scenario)), as_released);
  scenario.profile = Profile::kFixed;
  EXPECT_EQ(DescribePods(Play(scenario)), when_fixed);
}

TEST(Limits, DroppingAGroupsLimitOnALeafWipesItsUsageAbove) {
  const std::string on_root = CpusFor("groups: [staff]", 3);
  ExpectOutcomes(Queues(on_root, CpusFor("groups: [staff]", 1)),
                 SubmitAt(0, "first", "queue: root.b, count: 2") + ReloadAt(5, Queues(on_root, "")) +
                     SubmitAt(8, "second", "queue: root.b, count: 3"),
                 "first 2 running; second 3 running", "first 2 running; second 2 pending, 1 running");
}

TEST(Limits, AGroupIsRefundedForPodsThatItWasNeverChargedFor) {
  const std::string on_root = CpusFor("groups: [staff]", 3);
  ExpectOutcomes(Queues(on_root, CpusFor("groups: [staff]", 1)),
                 SubmitAt(0, "first", "queue: root.b, count: 2") + ReloadAt(5, Queues(on_root, "")) +
                     SubmitAt(8, "second", "queue: root.b, count: 6") + "- {at: 14s, finish: {pods: first-*}}\n",
                 "first 2 succeeded; second 1 pending, 5 running", "first 2 succeeded; second 3 pending, 3 running");
}

TEST(Limits, DroppingAnIdleUsersLimitTakesThoseBelowItAlong) {
  const std::string on_a = CpusFor("users: [kim]", 1);
  ExpectOutcomes(Queues(CpusFor("users: [kim]", 2), on_a),
                 ReloadAt(0, Queues("", on_a)) + SubmitAt(3, "job", "queue: root.a, count: 3"), "job 3 running",
                 "job 2 pending, 1 running");
}

TEST(Limits, ADeletedWildcardStaysIfTheQueueNamesAnotherUser) {
  const std::string named = CpusFor("users: [lee]", 2);
  ExpectOutcomes(Queues("", named + ", " + CpusFor("users: ['*']", 1)),
                 SubmitAt(0, "job", "queue: root.a, count: 3") + ReloadAt(5, Queues("", named)),
                 "job 2 pending, 1 running", "job 3 running");
}

TEST(Limits, ADeletedWildcardGoesOtherwise) {
  ExpectOutcomes(Queues("", CpusFor("users: ['*']", 1)),
                 SubmitAt(0, "job", "queue: root.a, count: 3") + ReloadAt(5, Queues("", "")), "job 3 running",
                 "job 3 running");
}

TEST(Limits, AGroupIsNotRefundedForPlaceholdersThatOutliveTheMembers) {
  ExpectOutcomes(Queues("", CpusFor("groups: [staff]", 3)),
                 SubmitAt(0, "gang", "queue: root.a, duration: 2s, gang: {minMember: 3, timeout: 15s}") +
                     SubmitAt(20, "later", "queue: root.a, count: 3"),
                 "gang 1 succeeded; later 2 pending, 1 running", "gang 1 succeeded; later 3 running");
}

}  // namespace
}  // namespace ykchaos
