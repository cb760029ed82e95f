// The virtual target for real: against kube-scheduler, and against YuniKorn if YUNIKORN_BIN names it.
#include "harness/virtual/virtual.h"

#include <algorithm>
#include <csignal>
#include <stdexcept>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/text_file.h"
#include "harness/live/live.h"
#include "harness/real/isolation.h"
#include "harness/real/test_runs.h"
#include "harness/scenario/bundled.h"
#include "harness/virtual/go_process.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Virtual : public testing::Test {
 protected:
  void SetUp() override {
    try {
      const std::filesystem::path api_server = ControlPlanePrograms::Find().api_server;
      options_ = KubeSchedulerBeside(api_server);
      go_program_ = api_server.parent_path() / "etcd";
    } catch (const std::runtime_error& error) {
      GTEST_SKIP() << error.what();
    }
    PrepareVirtualRuns();
  }

  RunResult PlayIt(const Scenario& scenario, std::uint64_t seed = 1) const {
    return ConcludeInFull(scenario, {seed, TargetKind::kVirtual}, PlayVirtual(scenario, seed, options_).recording);
  }

  // The states of etcd, as a bare Go program, after its first turn and after `signal`.
  std::string StatesAround(int signal, const std::string& config, Duration cpu_limit) const {
    return RunIsolated([&] {
      const std::filesystem::path config_file = kScratchFolder / "etcd.yaml";
      WriteTextFile(config_file, config);
      VirtualClock clock(1'000'000'000s);
      GoProcess process(go_program_, {"GOMAXPROCS=1", "ETCD_CONFIG_FILE=" + config_file.string()},
                        kScratchFolder / "log", clock, Draw(1));
      const std::vector<std::string> names = {"idle", "ended", "spinning", "frozen"};
      std::string first = names[Detail(process.RunUntilIdle(cpu_limit))];
      if (signal == 0) return first;
      kill(-1, signal);
      GoProcess::State state = GoProcess::State::kIdle;
      for (int turn = 0; turn < 1000 && state == GoProcess::State::kIdle; ++turn) {
        clock.AdvanceTo(process.NextTimer());
        state = process.RunUntilIdle(cpu_limit);
      }
      return first + ", then " + names[Detail(state)];
    });
  }

  BinaryOptions options_;
  std::filesystem::path go_program_;
};

TEST_F(Virtual, PlaysEveryStepAndFault) {
  const Recording recording = PlayVirtual(EveryStepAndFault(), 1, options_).recording;
  EXPECT_EQ(recording.doubt, "");
  ExpectEveryStepAndFault(recording);
}

TEST_F(Virtual, WorksWithSeveralProcessors) {
  options_.environment.emplace_back("GOMAXPROCS=4");
  ExpectEveryStepAndFault(PlayVirtual(EveryStepAndFault(), 2, options_).recording);
}

TEST_F(Virtual, PlaysHalfAnHourInWhichEveryWatchIsRenewed) {
  const RunResult result = PlayIt(WithoutQueues(R"(
nodes: [{name: node, cpu: 1}]
steps: [{at: 0s, submit: {name: first, cpu: 1, duration: 25m}}, {at: 1m, submit: {name: second, cpu: 1}}]
settle: 30m)"));
  EXPECT_EQ(DescribePods(result), "first 1 succeeded; second 1 running");
  EXPECT_GT(result.ended, 30min);
}

TEST_F(Virtual, ReportsACrashWithTheLogAndADataRace) {
  options_.environment.insert(options_.environment.end(),
                              {"FLAG_AFTER_RESTART=--no-such-flag", "FIRST_WORDS=WARNING: DATA RACE"});
  const RunResult result = PlayIt(WithoutQueues("nodes: []\nsteps: [{at: 1s, restart: {}}]"));
  ASSERT_EQ(result.violations.size(), 2U) << Explain(result);
  EXPECT_EQ(result.violations[0].message, "the scheduler exited with status 1");
  EXPECT_THAT(result.violations[0].details, Contains(HasSubstr("unknown flag")));
  EXPECT_EQ(result.violations[1].rule, Rule::kDataRace);
}

TEST_F(Virtual, IsInconclusiveAndNamesACallThatItDoesNotKnow) {
  options_.environment.emplace_back("FLAG=--leader-elect=true");
  const RunResult result = PlayIt(WithoutQueues("nodes: []\nsteps: []"));
  EXPECT_EQ(result.verdict, Verdict::kInconclusive);
  EXPECT_THAT(result.doubt, HasSubstr("GET /apis/coordination.k8s.io/v1/namespaces/kube-system/leases"));
}

TEST_F(Virtual, SaysWhyAProgramCannotRunInVirtualTime) {
  const Scenario scenario = WithoutQueues("nodes: []\nsteps: []");
  options_.environment.emplace_back("WITHOUT_EXEC=1");
  EXPECT_THAT([&] { PlayIt(scenario); }, ThrowsMessage<std::runtime_error>(HasSubstr("must end in `exec`")));
  options_.scheduler = "/bin/false";
  EXPECT_THAT([&] { PlayIt(scenario); }, ThrowsMessage<std::runtime_error>(HasSubstr("before it became a Go program")));
}

TEST_F(Virtual, TellsIdleFromEndedFrozenAndSpinning) {
  EXPECT_EQ(StatesAround(SIGKILL, "name: quiet", 1min), "idle, then ended");
  EXPECT_EQ(StatesAround(SIGSTOP, "name: quiet", 1min), "idle, then frozen");
  // It takes seconds to parse these, and two looks 20 ms apart to see it spin, so a fast machine sees it too.
  const std::vector<int> numbers(2'000'000);
  EXPECT_EQ(StatesAround(0, fmt::format("numbers: [{}]", fmt::join(numbers, ",")), 0s), "spinning");
}

class VirtualYuniKorn : public Virtual {
 protected:
  void SetUp() override {
    options_ = {YuniKornBinary()};
    if (options_.scheduler.empty()) GTEST_SKIP() << kNoYuniKorn;
  }
};

TEST_F(VirtualYuniKorn, GivesEachBundledScenarioItsVerdict) {
  for (const std::string& name : BundledScenarioNames()) {
    const Scenario scenario = LoadBundledScenario(name);
    if (!Build::For(scenario).AllFixes().empty()) continue;
    const RunResult result = PlayIt(scenario, scenario.seed);
    EXPECT_TRUE(IsAsExpected(result.verdict)) << name << "\n" << Explain(result);
    EXPECT_THAT(result.scheduler_version.value_or(SchedulerVersion()).Describe(), HasSubstr("core "));
  }
}

TEST_F(VirtualYuniKorn, TakesNoTimeToWriteItsCoverage) {
  // The shim shuts down slowly while it waits for a call.
  const Scenario scenario = WithoutQueues(R"(
nodes: [{name: node}]
steps: [{at: 0s, submit: {name: job, gang: {}}}, {at: 5s, restart: {}}]
faults: [{point: pod.create}]
settle: 10s)");
  options_.environment.push_back("GOCOVERDIR=" + kScratchFolder.string());
  const History history = PlayVirtual(scenario, 1, options_).recording.history;
  const auto stop = std::ranges::find(history.events, EventKind::kSchedulerStopped, &Event::kind);
  ASSERT_NE(stop, history.events.end());
  EXPECT_LT(stop->at, 5100ms);
}

TEST_F(VirtualYuniKorn, ThatDeadlocksIsReportedWithTheStackThatHoldsTheLock) {
  const RunResult result = PlayIt(ParseScenario(R"(
queues: {partitions: [{name: default, queues: [{name: root}]}, {name: spare, queues: [{name: root}]}]}
nodes: [{name: node, cpu: 1}]
steps: [{at: 1s, reload: {queues: {partitions: [{name: default, queues: [{name: root}]}]}}}])"));
  ASSERT_EQ(result.violations.size(), 1U) << Explain(result);
  EXPECT_EQ(result.violations[0].rule, Rule::kSchedulerHung);
  EXPECT_THAT(result.violations[0].details, Contains(HasSubstr("removePartition")));
}

TEST_F(VirtualYuniKorn, ThatWaitsBrieflyForALockTwiceIsNotDeadlocked) {
  // Each rejection makes a goroutine wait while the pod is failed.
  const Scenario scenario = ParseScenario(R"(
queues: {partitions: [{name: default, queues: [{name: root, submitacl: '*'}]}]}
nodes: [{name: node}]
steps:
- {at: 0s, submit: {name: first, queue: root.absent}}
- {at: 10s, flap: {node: node-0, down: 1s}}
- {at: 21700ms, submit: {name: second, queue: root.absent}}
- {at: 25s, restart: {down: 1s}}
faults: [{point: node.watch, effect: delay, delay: 5s, times: 1}])");
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const RunResult result = PlayIt(scenario, seed);
    EXPECT_EQ(result.verdict, Verdict::kPass) << Explain(result);
  }
}

}  // namespace
}  // namespace ykchaos
