// What the scheduler tells its users: the rules event-not-sent and usage-mismatch.
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "oracles/test_run.h"

namespace ykchaos {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

// The run breaks event-not-sent, and nothing once the event has been posted.
void ExpectItNeeds(TestRun& run, const PostedEvent& event) {
  std::vector<PostedEvent> posted = {{Posted::kNodeAccepted, {}, TestRun::kNode, 1h},
                                     {Posted::kNodeAccepted, {}, TestRun::kCordonedNode, 1h}};
  std::erase_if(posted, [&](const PostedEvent& other) { return other.kind == event.kind && other.node == event.node; });
  run.history.posted = posted;
  EXPECT_THAT(RulesIn(run.WithoutBooks()), ElementsAre("event-not-sent"));
  posted.push_back(event);
  run.history.posted = posted;
  EXPECT_THAT(RulesIn(run.WithoutBooks()), IsEmpty());
}

TEST(PromisedEvents, APodThatExceedsItsQueuesMaxIsToldSo) {
  TestRun run([](QueueSpec&, QueueSpec& b) { b.quota.max = Cpu(1); });
  ExpectItNeeds(run, {Posted::kWhyItWaits, run.Waiting(PodIn("b", "big", 2))});
}

TEST(PromisedEvents, APodThatExceedsItsUsersLimitIsToldSo) {
  TestRun run([](QueueSpec&, QueueSpec& b) { b.limits = {{.users = {"*"}, .max = Cpu(1)}}; });
  ExpectItNeeds(run, {Posted::kWhyItWaits, run.Waiting(PodIn("b", "big", 2))});
}

TEST(PromisedEvents, APodThatAPredicateRefusesIsToldSo) {
  TestRun run;
  PodSpec choosy = PodIn("b", "choosy", 1);
  choosy.selector = {{"disk", "ssd"}};
  ExpectItNeeds(run, {Posted::kWhyItWaits, run.Waiting(choosy)});
}

TEST(PromisedEvents, ThePodOfARejectedApplicationIsToldSo) {
  TestRun run;
  run.Running(PodIn("b", "other", 1));
  const PodId pod = run.Create(PodIn("nowhere", "lost", 1));
  run.Add({.kind = EventKind::kPodFailed, .detail = Detail(FailReason::kApplicationRejected), .pod = pod});
  ExpectItNeeds(run, {Posted::kApplicationFailed, pod});
}

TEST(PromisedEvents, TheOriginatorOfASoftGangIsToldOfItsFallback) {
  TestRun run;
  const PodId pod = run.Create(PodIn("b", "gang", 1));
  const AppId app = run.history.roster.AppOf(pod);
  run.Add({.kind = EventKind::kOriginatorChosen, .pod = pod});
  run.Add({.kind = EventKind::kAppPlaced, .app = app, .other = run.history.roster.InternQueue("root.b").value});
  run.Add({.kind = EventKind::kAppEntered, .detail = Detail(AppState::kResuming), .app = app});
  run.Place(pod);
  ExpectItNeeds(run, {Posted::kGangFellBack, pod});
}

TEST(PromisedEvents, ANodeIsToldThatItWasAddedAndRemoved) {
  TestRun run;
  run.Running(PodIn("b", "other", 1));
  ExpectItNeeds(run, {Posted::kNodeAccepted, {}, TestRun::kNode});
  run.Add({.kind = EventKind::kNodeRemoved, .node = TestRun::kCordonedNode});
  ExpectItNeeds(run, {Posted::kNodeDeleted, {}, TestRun::kCordonedNode});
}

TEST(Reporting, IsNotCheckedInARecordingThatLacksIt) {
  TestRun run;
  run.Running(PodIn("b", "other", 1));
  EXPECT_THAT(run.AtRest().not_checked, testing::IsSupersetOf({Rule::kEventNotSent, Rule::kUsageMismatch}));
  EXPECT_THAT(RulesIn(run.AtRest()), IsEmpty());
}

// The user nobody, of the limited group nobody, runs one CPU in root.b.
class ReportedUsage : public testing::Test {
 protected:
  std::set<std::string> RulesWith(const std::vector<TrackedUsage>& usage) const {
    return RulesIn(run_.AtRest([&](SchedulerBooks& books) { books.usage = usage; }));
  }

  TestRun run_{[](QueueSpec&, QueueSpec& b) { b.limits = {{.groups = {"nobody"}, .max = Cpu(4)}}; }};
  const Resources one_ = run_.history.roster.Request(run_.Running(PodIn("b", "pod", 1)));
  std::vector<TrackedUsage> usage_ = {{false, "nobody", "root", one_},
                                      {false, "nobody", "root.b", one_},
                                      {true, "nobody", "root", one_},
                                      {true, "nobody", "root.b", one_}};
};

TEST_F(ReportedUsage, EachLineIsTheSumOfTheAllocations) {
  EXPECT_THAT(RulesWith(usage_), IsEmpty());
  for (std::size_t i = 0; i < usage_.size(); ++i) {
    std::vector<TrackedUsage> wrong = usage_;
    wrong[i].used += Cpu(1);
    EXPECT_THAT(RulesWith(wrong), ElementsAre("usage-mismatch")) << i;
    wrong.erase(wrong.begin() + static_cast<std::ptrdiff_t>(i));
    EXPECT_THAT(RulesWith(wrong), ElementsAre("usage-mismatch")) << i;
  }
  usage_.push_back({false, "ann", "root", one_});
  EXPECT_THAT(RulesWith(usage_), ElementsAre("usage-mismatch"));
}

TEST_F(ReportedUsage, AfterAReloadOfGroupsAGroupMayBeUntrackedButNeverNegative) {
  run_.Reload([](QueueSpec& a, QueueSpec&) { a.limits = {{.groups = {"nobody"}, .max = Cpu(4)}}; });
  run_.Add({.kind = EventKind::kConfigApplied});
  usage_.resize(2);
  EXPECT_THAT(RulesWith(usage_), IsEmpty());
  usage_.push_back({true, "nobody", "root", Resources() - one_});
  EXPECT_THAT(RulesWith(usage_), Contains("usage-mismatch"));
}

}  // namespace
}  // namespace ykchaos
