// P5, for quota preemption.
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "oracles/test_run.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Three pods of 1 CPU run in `b`. Each event of a TestRun takes a minute.
class LoweredQuota : public testing::Test {
 protected:
  void Reload(int max, const std::string& delay, int guarantee = 0) {
    run_.Reload([&](QueueSpec&, QueueSpec& b) {
      b.quota.max = Cpu(max);
      b.quota.guaranteed = Cpu(guarantee);
      if (!delay.empty()) b.quota.properties["quota.preemption.delay"] = delay;
    });
    run_.Add({.kind = EventKind::kConfigApplied}, true);
  }
  // Deletes the three pods, and runs this one.
  PodId RunInstead(const PodSpec& spec) {
    for (const PodId pod : pods_) {
      run_.Add({.kind = EventKind::kDeleteRequested, .pod = pod});
      run_.Remove(pod);
    }
    return run_.Running(spec);
  }
  void Evict(PodId pod) {
    run_.Preempt({}, {pod}, PreemptionKind::kQuota);
    run_.Remove(pod);
  }

  TestRun run_;
  PodSpec spec_ = PodIn("b", "job", 1);
  std::vector<PodId> pods_ = {run_.Running(spec_), run_.Running(spec_), run_.Running(spec_)};
};

TEST_F(LoweredQuota, ThatIsEnforcedAfterItsDelayBreaksNoRule) {
  Reload(2, "30s");
  Evict(pods_[0]);
  EXPECT_THAT(RulesIn(run_.AtRest()), IsEmpty());
}

TEST_F(LoweredQuota, MayNotEvictBeforeItsDelay) {
  Reload(2, "90s");
  Evict(pods_[0]);
  EXPECT_THAT(RulesIn(run_.AtRest()), ElementsAre("quota-preempts-early"));
}

TEST_F(LoweredQuota, WaitsAgainAfterASecondCut) {
  Reload(2, "30s");
  Evict(pods_[0]);
  Reload(1, "90s");
  Evict(pods_[1]);
  EXPECT_THAT(RulesIn(run_.AtRest()), ElementsAre("quota-preempts-early"));
}

TEST_F(LoweredQuota, WithNoDelayNeitherOwesNorAllowsAnEviction) {
  Reload(2, "");
  EXPECT_THAT(RulesIn(run_.AtRest()), IsEmpty());
  Evict(pods_[0]);
  EXPECT_THAT(RulesIn(run_.AtRest()), ElementsAre("quota-preempts-early"));
}

TEST_F(LoweredQuota, WithThePartitionsFlagOffNeitherOwesNorAllowsAnEviction) {
  run_.quota_preemption_enabled = false;
  Reload(2, "30s");
  EXPECT_THAT(RulesIn(run_.AtRest()), IsEmpty());
  Evict(pods_[0]);
  EXPECT_THAT(RulesIn(run_.AtRest()), ElementsAre("quota-preempts-early"));
}

TEST_F(LoweredQuota, MustBeReached) {
  Reload(1, "30s");
  Evict(pods_[0]);
  const Judgement judgement = run_.AtRest();
  ASSERT_THAT(RulesIn(judgement), ElementsAre("quota-not-enforced"));
  EXPECT_THAT(judgement.violations[0].details, ElementsAre(HasSubstr("evicting job-1 ")));
  EXPECT_THAT(RulesIn(run_.WithoutBooks()), ElementsAre("quota-not-enforced"));
}

TEST_F(LoweredQuota, YieldsToAGuarantee) {
  const PodId large = RunInstead(PodIn("b", "large", 3));
  Reload(2, "30s", 1);
  EXPECT_THAT(RulesIn(run_.AtRest()), IsEmpty());
  Evict(large);
  EXPECT_THAT(RulesIn(run_.AtRest()), ElementsAre("victim-below-guarantee"));
}

TEST_F(LoweredQuota, OwesNothingForDaemonSetPods) {
  PodSpec daemon = PodIn("b", "daemon", 3);
  daemon.daemon = true;
  RunInstead(daemon);
  Reload(2, "30s");
  EXPECT_THAT(RulesIn(run_.AtRest()), IsEmpty());
}

TEST_F(LoweredQuota, MayTakeAnOriginatorIfTheOtherPodsAreTooSmall) {
  const PodId driver = RunInstead(PodIn("b", "driver", 3));
  run_.Running(spec_);
  run_.Add({.kind = EventKind::kOriginatorChosen, .pod = driver});
  Reload(2, "30s");
  Evict(driver);
  EXPECT_THAT(RulesIn(run_.AtRest()), IsEmpty());
}

}  // namespace
}  // namespace ykchaos
