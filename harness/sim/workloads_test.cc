// The stand-ins for the controllers of ReplicaSets, DaemonSets, Jobs, StatefulSets and Spark.
#include "harness/stage/workloads.h"

#include <cstdint>
#include <map>
#include <string>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_reader.h"
#include "harness/sim/gtest_support.h"
#include "harness/sim/simulate.h"

namespace ykchaos {
namespace {

Scenario WithSteps(const std::string& steps) {
  return ParseScenario(R"(
queues:
  partitions:
  - queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues: [{name: default}, {name: owed, resources: {guaranteed: {vcore: 3}}}]
nodes: [{name: node, cpu: 3}]
steps:
)" + steps);
}

std::string EndOf(const std::string& steps) {
  const Scenario scenario = WithSteps(steps);
  EXPECT_TRUE(HasVerdict(scenario, Verdict::kPass, 5));
  return DescribePods(Play(scenario, 1, {}, true));
}

// The second, rounded down, in which each pod was created.
std::map<std::string, std::int64_t> BirthsIn(const std::string& steps) {
  const Recording recording = Simulate(WithSteps(steps), {});
  std::map<std::string, std::int64_t> births;
  for (const Event& event : recording.history.events) {
    if (event.kind == EventKind::kPodCreated) births[recording.history.roster.Name(event.pod)] = event.at / 1s;
  }
  return births;
}

TEST(Workloads, EachControllerReplacesAPodInItsOwnTimeAndWay) {
  using Births = std::map<std::string, std::int64_t>;
  const auto births = [](const std::string& keys) {
    return BirthsIn("- {at: 0s, submit: {name: w, cpu: 1, grace: 20s, " + keys +
                    "}}\n- {at: 10s, delete: {pods: w-0}}");
  };
  EXPECT_EQ(births("recreate: true"), (Births{{"w-0", 30}}));
  EXPECT_EQ(births("controller: ReplicaSet"), (Births{{"w-0", 0}, {"w-1", 10}}));
  EXPECT_EQ(births("controller: DaemonSet, daemon: true, node: node-0"), (Births{{"w-0", 0}, {"w-1", 30}}));
  EXPECT_EQ(births("controller: Spark"), (Births{{"w-0", 0}, {"w-1", 30}}));
  EXPECT_EQ(births("controller: Job"), (Births{{"w-0", 0}, {"w-1", 20}}));
  EXPECT_EQ(births("controller: Job, job: {podReplacementPolicy: Failed}"), (Births{{"w-0", 0}, {"w-1", 40}}));
}

TEST(Workloads, AReplicaSetsPodIsNotTakenForTheOneBeforeIt) {
  const std::string rest =
      "}}\n- {at: 7s, delete: {pods: w-0}}\nfaults: [{point: pod.watch, from: 6s, times: 1, delay: 2s}]\nsettle: 9s";
  EXPECT_EQ(EndOf("- {at: 0s, submit: {name: w, cpu: 1, controller: ReplicaSet" + rest), "w 1 running, 1 deleted");
  EXPECT_TRUE(HasVerdict(WithSteps("- {at: 0s, submit: {name: w, cpu: 1, recreate: true" + rest), Verdict::kFail, 1));
}

TEST(Workloads, AJobsBackoffDoublesUntilItsLimit) {
  EXPECT_THAT(
      BirthsIn("- {at: 0s, submit: {name: w, controller: Job, job: {backoffLimit: 2}}}\n"
               "- {at: 5s, delete: {pods: w-*}}\n- {at: 20s, delete: {pods: w-*}}\n- {at: 50s, delete: {pods: w-*}}"),
      testing::ElementsAre(testing::Pair("w-0", 0), testing::Pair("w-1", 15), testing::Pair("w-2", 40)));
}

TEST(Workloads, EvictionsFailAJobAndItsOtherPodsGo) {
  const auto end_with = [](const std::string& limit) {
    return EndOf("- {at: 0s, submit: {name: job, count: 3, cpu: 1, controller: Job, job: {backoffLimit: " + limit +
                 "}}}\n- {at: 5s, submit: {name: high, queue: root.owed, cpu: 2}}");
  };
  EXPECT_EQ(end_with("1"), "high 1 running; job 3 deleted");
  EXPECT_EQ(end_with("2"), "high 1 running; job 2 pending, 1 running, 2 deleted");
}

TEST(Workloads, AJobEndsAtItsDeadline) {
  EXPECT_EQ(EndOf("- {at: 0s, submit: {name: job, count: 2, cpu: 2, controller: Job, job: {activeDeadline: 9s}}}"),
            "job 2 deleted");
}

TEST(Workloads, AJobWithNoCompletionsStartsNothingAfterASuccess) {
  const std::string rest = "}}\n- {at: 5s, finish: {pods: job-0}}\n- {at: 6s, delete: {pods: job-1}}";
  const std::string job = "- {at: 0s, submit: {name: job, count: 2, controller: Job";
  EXPECT_EQ(EndOf(job + rest), "job 1 succeeded, 1 deleted");
  EXPECT_EQ(EndOf(job + ", completions: 2" + rest), "job 1 running, 1 succeeded, 1 deleted");
}

TEST(Workloads, APresetNodeNameAsksNoScheduler) {
  EXPECT_EQ(
      EndOf("- {at: 0s, cordon: {node: node-0}}\n- {at: 1s, submit: {name: w, count: 2, cpu: 1, node: node-0, bound: "
            "true, controller: ReplicaSet}}"),
      "w 2 running");
}

TEST(Workloads, PodsWithAnApplicationEachAllRun) {
  EXPECT_EQ(EndOf("- {at: 0s, submit: {name: w, app: team-uniqueautogen, count: 2, cpu: 1, recreate: true}}\n"
                  "- {at: 5s, delete: {pods: w-0}}"),
            "w 2 running");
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

TEST(Dependencies, StartASubmitOnceOthersRunAndEndThoseWithIt) {
  const std::string steps = R"(
- {at: 0s, submit: {name: launcher, needs: [worker], cpu: 1, duration: 5s}}
- {at: 20s, submit: {name: worker, count: 2, cpu: 1, recreate: true, endsWith: launcher}}
- {at: 60s, cordon: {node: node-0}}
)";
  EXPECT_GT(BirthsIn(steps).at("launcher-0"), 20);
  EXPECT_EQ(EndOf(steps), "launcher 1 succeeded; worker 2 deleted");
}

TEST(Dependencies, KeepTheSubmitsOfASeriesApart) {
  const auto series = [](const std::string& more) {
    return "- {every: 10s, times: 3, submit: {name: run, series: runs, duration: 30s, " + more +
           "}}\n- {at: 2m, cordon: {node: node-0}}\n";
  };
  EXPECT_EQ(EndOf(series("")), "run-1 1 succeeded; run-3 1 succeeded");
  EXPECT_GT(BirthsIn(series("")).at("run-3-0"), 30);
  EXPECT_EQ(EndOf(series("startWithin: 5s")), "run-1 1 succeeded");
  EXPECT_EQ(EndOf(series("replaces: true")), "run-1 1 deleted; run-2 1 deleted; run-3 1 succeeded");
}

}  // namespace
}  // namespace ykchaos
