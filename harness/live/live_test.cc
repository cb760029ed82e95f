// The live target for real: against kube-scheduler, and against YuniKorn if YUNIKORN_BIN names it.
#include "harness/live/live.h"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "core/base/errors.h"
#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/verdict/conclusion.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

using testing::Contains;
using testing::HasSubstr;

const std::string kScripts = YKCHAOS_SOURCE_DIR "/harness/live/testdata/";

Scenario WithoutQueues(const std::string& rest) {
  return ParseScenario("queues: {partitions: [{queues: []}]}\n" + rest);
}

class Live : public testing::Test {
 protected:
  void SetUp() override {
    try {
      options_.programs = LivePrograms::Find(kScripts + "kube-scheduler");
    } catch (const std::runtime_error& error) {
      GTEST_SKIP() << error.what();
    }
    options_.environment = {"KUBE_SCHEDULER=" +
                            (options_.programs.api_server.parent_path() / "kube-scheduler").string()};
  }

  // A busy machine makes a run inconclusive. What it recorded is still what these tests are about.
  RunResult PlayIt(const Scenario& scenario) {
    LiveRecording live = PlayLive(scenario, 1, options_);
    live.recording.doubt.clear();
    for (const Event& event : live.recording.history.events) events_.push_back(live.recording.history.Describe(event));
    return ConcludeInFull(scenario, {1, Target::kLive}, live.recording);
  }

  LiveOptions options_ = {.has_rest_api = false};
  std::vector<std::string> events_;
};

TEST_F(Live, PlaysEveryStepAndFault) {
  const RunResult result = PlayIt(WithoutQueues(R"(
nodes: [{name: node, cpu: 4, memory: 1Gi}, {name: spare, cpu: 1, memory: 1Gi, taints: [spare]}]
steps:
- {at: 0s, submit: {name: error, cpu: 1}}
- {at: 0s, submit: {name: lost, cpu: 1, grace: 1s, recreate: true}}
- {at: 0s, submit: {name: throttled, cpu: 1, duration: 1s}}
- {at: 0s, submit: {name: intruder, cpu: 2, foreign: true, node: spare-0}}
- {at: 0s, submit: {name: done, foreign: true, static: true, node: node-0}}
- {at: 0s, submit: {name: huge, cpu: 8}}
- {at: 1s, flap: {node: spare-0}}
- {at: 1s, finish: {pods: done-*}}
- {at: 1s, update: {pods: huge-*}}
- {at: 1s, reload: {queues: {partitions: [{queues: [{name: a}]}]}}}
- {at: 4s, after: {event: pod.bind, pods: lost-*}, delete: {pods: lost-*}}
- {at: 8s, outage: {down: 2s}}
- {at: 8s, addNodes: {name: big, cpu: 8, memory: 1Gi}}
- {at: 12s, restart: {}}
- {at: 12s, cordon: {node: spare-0}}
faults:
- {point: pod.bind, pods: error-*, status: 409, times: 1}
- {point: pod.bind, pods: lost-*, effect: lost-reply, times: 1}
- {point: pod.bind, pods: throttled-*, status: 429, times: 1}
- {point: pod.stop, delay: 1s}
- {point: pod.watch, pods: huge-*, effect: delay, delay: 1s, times: 1}
- {point: node.watch, times: 1}
settle: 30s
)"));
  EXPECT_EQ(
      DescribePods(result),
      "done 1 succeeded; error 1 running; huge 1 running; intruder 1 failed; lost 1 running; throttled 1 succeeded");
  EXPECT_THAT(result.lacking, testing::IsEmpty());
  EXPECT_THAT(result.not_checked, Contains(Rule::kPodLost));
  EXPECT_THAT(
      events_,
      testing::IsSupersetOf(
          {"the shim's bind of error-0 fails with status 409", "the shim's bind of throttled-0 fails with status 429",
           "intruder-0 fails: its kubelet has no room for it", "lost-0 begins to terminate", "lost-0 is created again",
           "huge-0 is bound to big-0", "the Node spare-0 is deleted", "the scheduler is stopped"}));
}

TEST_F(Live, ReportsACrashWithTheLogAndADataRace) {
  options_.environment.insert(options_.environment.end(), {"CRASH_AFTER=15", "FIRST_WORDS=WARNING: DATA RACE"});
  const RunResult result = PlayIt(WithoutQueues("nodes: []\nsteps: []\nsettle: 2m"));
  ASSERT_EQ(result.violations.size(), 2U) << Explain(result);
  EXPECT_EQ(result.violations[0].message, "the scheduler was killed by signal 9");
  EXPECT_THAT(result.violations[0].details, Contains(HasSubstr("Starting Kubernetes Scheduler")));
  EXPECT_EQ(result.violations[1].rule, Rule::kDataRace);
}

TEST_F(Live, SaysWhichProgramDidNotStart) {
  options_.programs.etcd = "/bin/false";
  EXPECT_THAT([&] { PlayIt(LoadBundledScenario("control")); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("etcd exited with status 1")));
}

TEST(Playable, RefusesWhatKubernetesWould) {
  for (const char* fields : {"name: Upper", "name: p, resources: {gpu: 1}", "name: p, priority: 2000000000"}) {
    EXPECT_THROW(
        RequirePlayableLive(WithoutQueues(std::string("nodes: []\nsteps: [{at: 0s, submit: {") + fields + "}}]")),
        BadValue)
        << fields;
  }
  for (const std::string& name : BundledScenarioNames())
    EXPECT_NO_THROW(RequirePlayableLive(LoadBundledScenario(name))) << name;
}

class RealYuniKorn : public Live {
 protected:
  void SetUp() override {
    const char* binary = std::getenv("YUNIKORN_BIN");
    if (binary == nullptr) GTEST_SKIP() << "YUNIKORN_BIN does not name a YuniKorn 1.9.0 binary";
    options_ = {LivePrograms::Find(binary), {"YUNIKORN_BIN=" + std::filesystem::absolute(binary).string()}};
  }
};

TEST_F(RealYuniKorn, PassesTheControl) {
  const RunResult result = PlayIt(LoadBundledScenario("control"));
  EXPECT_EQ(result.verdict, Verdict::kPass) << Explain(result);
  EXPECT_EQ(result.evictions, 8U);
}

TEST_F(RealYuniKorn, WedgesOnAFailedVictimDelete) {
  const RunResult result = PlayIt(LoadBundledScenario("victim-delete-failure"));
  EXPECT_EQ(result.verdict, Verdict::kRedByDesign) << Explain(result);
}

TEST_F(RealYuniKorn, ThatHangsIsReportedWithItsStacks) {
  options_.programs.scheduler = kScripts + "freezing-yunikorn";
  const RunResult result = PlayIt(LoadBundledScenario("control"));
  ASSERT_EQ(result.violations.size(), 1U) << Explain(result);
  EXPECT_EQ(result.violations[0].rule, Rule::kSchedulerHung);
  EXPECT_THAT(result.violations[0].details, Contains(testing::StartsWith("goroutine ")));
}

}  // namespace
}  // namespace ykchaos
