#include "harness/search/generate/guided_generator.h"

#include <functional>
#include <set>
#include <string>

#include <gmock/gmock.h>

#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/sim/simulator.h"

namespace ykchaos {
namespace {

UserTree TreeOf(const std::string& partition) {
  const Scenario scenario = ParseScenario("nodes: []\nsteps: []\nqueues:\n  partitions:\n  - " + partition);
  return MapUserTree(scenario.queues, scenario.types);
}

std::set<std::string> LeavesOf(const UserTree& tree) {
  std::set<std::string> leaves;
  for (const Entrance& entrance : tree.entrances) leaves.insert(entrance.leaf);
  return leaves;
}

// Returns how many preempt.
int PlayGuided(const UserTree* tree, int runs, const std::function<void(const Scenario&)>& check) {
  GuidedGenerator generator(tree);
  int preempting = 0;
  for (int seed = 1; seed <= runs; ++seed) {
    const Scenario scenario = generator.Next(seed);
    const Recording recording = Simulate(scenario, {scenario.seed});
    EXPECT_EQ(Simulate(ParseScenario(ScenarioText(scenario)), {scenario.seed}).history.Digest(),
              recording.history.Digest())
        << ScenarioText(scenario);
    check(scenario);
    const Trial trial = TrialOf(recording);
    generator.Observe(scenario, trial);
    preempting += trial.marked_victims ? 1 : 0;
  }
  return preempting;
}

TEST(GuidedGenerator, MakesScenariosThatPlayAsTheirFilesDoAndOftenPreempt) {
  EXPECT_GT(PlayGuided(nullptr, 200, [](const Scenario&) {}), 80);
}

TEST(GuidedGenerator, BuildsOnAScenarioThatReachedAProbe) {
  Scenario special = LoadBundledScenario("oversized-daemon");
  special.nodes[0].node.labels = {{"special", "yes"}};
  GuidedGenerator generator(nullptr);
  generator.Observe(special, Try(kSimulator, special, 1, {}));
  int descendants = 0;
  for (int seed = 1; seed <= 40; ++seed) descendants += generator.Next(seed).nodes[0].node.labels.empty() ? 0 : 1;
  EXPECT_GT(descendants, 8);
}

TEST(GuidedGenerator, SizesItsPodsToAUsersTreeAndNeverEditsIt) {
  const UserTree tree = TreeOf(R"({queues: [{name: root, submitacl: '*', queues: [
      {name: big, resources: {guaranteed: {memory: 2Ti}}}, {name: gpu, resources: {guaranteed: {example.com/gpu: 16}}}]}]})");
  const auto keeps_the_tree = [&](const Scenario& scenario) {
    EXPECT_EQ(scenario.queues, tree.config);
    EXPECT_THAT(ActionsOf<Reload>(scenario), testing::IsEmpty());
  };
  EXPECT_GT(PlayGuided(&tree, 60, keeps_the_tree), 20);
}

TEST(UserTree, IsEnteredByAclsFiltersUsersAndNamespaces) {
  EXPECT_THAT(LeavesOf(TreeOf("{queues: [{name: root, queues: [{name: a, submitacl: ann}, {name: b, submitacl: ' "
                              "staff'}, {name: shut}]}]}")),
              testing::ElementsAre("root.a", "root.b"));
  EXPECT_THAT(LeavesOf(TreeOf(R"({placementrules: [
      {name: user, create: true, filter: {groups: ['^dev.*']}, parent: {name: fixed, value: root.users}},
      {name: tag, value: namespace, create: true, parent: {name: fixed, value: root.teams}}],
      queues: [{name: root, submitacl: '*', queues: [{name: users, parent: true}, {name: teams, parent: true}]}]})")),
              testing::IsSupersetOf({"root.users.alpha", "root.teams.alpha"}));
}

TEST(GuidedSample, DependsOnTheSeedAndNotOnItsLength) {
  const std::vector<Scenario> sample = SampleGuidedScenarios(kSimulator, 7, 3);
  ASSERT_EQ(sample.size(), 3U);
  EXPECT_EQ(sample[2].name, "guided-7-3");
  EXPECT_EQ(ScenarioText(SampleGuidedScenarios(kSimulator, 7, 2).back()), ScenarioText(sample[1]));
  EXPECT_NE(SampleGuidedScenarios(kSimulator, 8, 1).front().seed, sample[0].seed);
}

}  // namespace
}  // namespace ykchaos
