// The stand-ins for the controllers of Jobs, StatefulSets and Spark.
#include "harness/stage/workloads.h"

#include <map>
#include <string>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_reader.h"
#include "harness/sim/gtest_support.h"

namespace ykchaos {
namespace {

std::string EndOf(const std::string& steps) {
  const Scenario scenario = ParseScenario(
      "queues: {partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: default}]}]}]}\nnodes: [{name: "
      "node, cpu: 3}]\nsteps:\n" +
      steps);
  EXPECT_TRUE(HasVerdict(scenario, Verdict::kPass, 5));
  return DescribePods(Play(scenario, 1, {}, true));
}

TEST(Workloads, AJobGoesOnUntilItsCompletions) {
  EXPECT_EQ(EndOf("- {at: 0s, submit: {name: job, count: 2, completions: 5, cpu: 1, duration: 5s}}"),
            "job 5 succeeded");
}

TEST(Workloads, AStatefulSetStopsAtItsFirstPodThatWaits) {
  EXPECT_EQ(EndOf("- {at: 0s, submit: {name: set, count: 9, ordered: true, cpu: 1}}"), "set 1 pending, 3 running");
}

TEST(Workloads, ExecutorsComeOnceTheDriverRunsAndDieWithIt) {
  const std::string executors =
      "\n- {at: 0s, submit: {name: exec, app: main, count: 2, driver: main, cpu: 1, recreate: true}}";
  EXPECT_EQ(EndOf("- {at: 0s, submit: {name: main, cpu: 4}}" + executors), "main 1 pending");
  EXPECT_EQ(EndOf("- {at: 0s, submit: {name: main, cpu: 1}}" + executors), "exec 2 running; main 1 running");
  EXPECT_EQ(EndOf("- {at: 0s, submit: {name: main, cpu: 1, duration: 20s}}" + executors + "\nsettle: 30s"),
            "exec 2 deleted; main 1 succeeded");
}

TEST(Workloads, PodsThatAlreadyRunTakeTheirRoom) {
  EXPECT_EQ(EndOf("- {at: 0s, submit: {name: old, running: [node-0, node-0], cpu: 1}}\n- {at: 5s, submit: {name: new, "
                  "count: 2, cpu: 1}}"),
            "new 1 pending, 1 running; old 2 running");
}

}  // namespace
}  // namespace ykchaos
