// The live target for real: against kube-scheduler, and against YuniKorn if YUNIKORN_BIN names it.
#include "harness/live/live.h"

#include <stdexcept>

#include <gmock/gmock.h>

#include "harness/real/test_runs.h"
#include "harness/scenario/bundled.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Live : public testing::Test {
 protected:
  void SetUp() override {
    try {
      programs_ = ControlPlanePrograms::Find();
    } catch (const std::runtime_error& error) {
      GTEST_SKIP() << error.what();
    }
    options_ = KubeSchedulerBeside(programs_.api_server);
  }

  // A busy machine makes a run inconclusive. What it recorded is still what these tests are about.
  Recording Record(const Scenario& scenario) const {
    Recording recording = PlayLive(scenario, 1, options_, programs_).recording;
    recording.doubt.clear();
    return recording;
  }
  RunResult PlayIt(const Scenario& scenario) const {
    return ConcludeInFull(scenario, {1, TargetKind::kLive}, Record(scenario));
  }

  ControlPlanePrograms programs_;
  BinaryOptions options_;
};

TEST_F(Live, PlaysEveryStepAndFault) { ExpectEveryStepAndFault(Record(EveryStepAndFault())); }

TEST_F(Live, ReportsACrashWithTheLogAndADataRace) {
  options_.environment.insert(options_.environment.end(), {"CRASH_AFTER=15", "FIRST_WORDS=WARNING: DATA RACE"});
  const RunResult result = PlayIt(WithoutQueues("nodes: []\nsteps: []\nsettle: 2m"));
  ASSERT_EQ(result.violations.size(), 2U) << Explain(result);
  EXPECT_EQ(result.violations[0].message, "the scheduler was killed by signal 9");
  EXPECT_THAT(result.violations[0].details, Contains(HasSubstr("Starting Kubernetes Scheduler")));
  EXPECT_EQ(result.violations[1].rule, Rule::kDataRace);
}

TEST_F(Live, SaysWhichProgramDidNotStart) {
  programs_.etcd = "/bin/false";
  EXPECT_THAT([&] { PlayIt(LoadBundledScenario("control")); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("etcd exited with status 1")));
}

class RealYuniKorn : public Live {
 protected:
  void SetUp() override {
    if (YuniKornBinary().empty()) GTEST_SKIP() << kNoYuniKorn;
    programs_ = ControlPlanePrograms::Find();
    options_ = {YuniKornBinary(), {"YUNIKORN_BIN=" + YuniKornBinary().string()}};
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
  options_.scheduler = YKCHAOS_SOURCE_DIR "/harness/live/testdata/freezing-yunikorn";
  const RunResult result = PlayIt(LoadBundledScenario("control"));
  ASSERT_EQ(result.violations.size(), 1U) << Explain(result);
  EXPECT_EQ(result.violations[0].rule, Rule::kSchedulerHung);
  EXPECT_THAT(result.violations[0].details, Contains(testing::StartsWith("goroutine ")));
}

}  // namespace
}  // namespace ykchaos
