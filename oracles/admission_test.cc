// The rules of admission, each on a run that breaks it and on a sound twin.
#include <functional>
#include <memory>
#include <set>
#include <string>

#include <gmock/gmock.h>

#include "oracles/test_run.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// What the core does with the application, if it does not put it in a queue.
constexpr const char* kRejects = "";

// Anyone may submit to root.a, ann to root.b, and the group staff to the parent root.users.
class Admission : public testing::Test {
 protected:
  Admission() {
    Configure([](PartitionConfig&) {});
  }

  void Configure(const std::function<void(PartitionConfig&)>& edit, bool is_applied = true) {
    QueueConfig config = {{PartitionConfig()}};
    config.partitions[0].root.children = {{.name = "a", .submit_acl = "*"},
                                          {.name = "b", .admin_acl = "ann"},
                                          {.name = "users", .parent = true, .submit_acl = " staff"}};
    edit(config.partitions[0]);
    run_.history.configs.push_back(std::make_shared<const QueueConfig>(config));
    run_.Add({.kind = EventKind::kConfigWritten, .other = static_cast<std::uint32_t>(run_.history.configs.size() - 1)});
    if (is_applied) run_.Add({.kind = EventKind::kConfigApplied});
  }

  void UseRules(const std::vector<PlacementRule>& rules) {
    Configure([&](PartitionConfig& partition) { partition.placement_rules = rules; });
  }

  PodSpec Asking(const std::string& queue, const Submitter& submitter = {"bob"}) {
    PodSpec spec = PodIn("", "app" + std::to_string(++apps_), 1);
    spec.queue = queue;
    spec.submitter = submitter;
    return spec;
  }

  // The rules that this one decision breaks. It stays in the run only if it breaks none.
  std::set<std::string> Decide(const PodSpec& spec, const std::string& queue) {
    const AppId app = run_.history.roster.AppOf(run_.Create(spec));
    if (queue.empty()) {
      run_.Add({.kind = EventKind::kAppEntered, .detail = Detail(AppState::kRejected), .app = app});
    } else {
      run_.Add({.kind = EventKind::kAppPlaced, .app = app, .other = run_.history.roster.InternQueue(queue).value});
    }
    std::set<std::string> broken = RulesIn(run_.SoFar());
    if (!broken.empty()) run_.history.events.pop_back();
    return broken;
  }

  TestRun run_;
  int apps_ = 0;
};

TEST_F(Admission, AnApplicationGoesToTheQueueThatItAsksFor) {
  EXPECT_THAT(Decide(Asking("root.a"), "root.a"), IsEmpty());
  EXPECT_THAT(Decide(Asking("A"), "root.a"), IsEmpty());
  EXPECT_THAT(Decide(Asking("root.a", {"ann"}), "root.b"), ElementsAre("wrong-queue"));
  EXPECT_THAT(Decide(Asking("root.a"), kRejects), ElementsAre("rejected-without-cause"));
}

TEST_F(Admission, APodThatIsOlderThanAConfigMayMeetTheOneBefore) {
  const AppId older = run_.history.roster.AppOf(run_.Create(Asking("root.new")));
  Configure([](PartitionConfig& partition) { partition.root.children.push_back({.name = "new", .submit_acl = "*"}); });
  run_.Add({.kind = EventKind::kAppEntered, .detail = Detail(AppState::kRejected), .app = older});
  EXPECT_THAT(run_.SoFar().violations,
              testing::Contains(testing::AllOf(testing::Field(&Violation::rule, Rule::kRejectedWithoutCause),
                                               testing::Field(&Violation::environment, true))));
  run_.history.events.pop_back();
  EXPECT_THAT(Decide(Asking("root.new"), kRejects), ElementsAre("rejected-without-cause"));
}

TEST_F(Admission, EitherAclAdmitsAndNothingElseDoes) {
  EXPECT_THAT(Decide(Asking("root.b", {"ann"}), "root.b"), IsEmpty());
  EXPECT_THAT(Decide(Asking("root.b", {"ann"}), kRejects), ElementsAre("rejected-without-cause"));
  EXPECT_THAT(Decide(Asking("root.b"), kRejects), IsEmpty());
  EXPECT_THAT(Decide(Asking("root.b"), "root.b"), ElementsAre("wrong-queue"));
}

TEST_F(Admission, TheFirstRuleThatMatchesDecides) {
  UseRules(
      {{.name = "user", .create = true, .filter = {"deny", {"ann"}}, .parent = {{.name = "fixed", .value = "users"}}},
       {.name = "fixed", .value = "root.a"}});
  const Submitter staff = {"cy.d", {"staff"}};
  EXPECT_THAT(Decide(Asking("", staff), "root.a"), ElementsAre("wrong-queue"));
  EXPECT_THAT(Decide(Asking("", staff), "root.users.cy_dot_d"), IsEmpty());
  EXPECT_THAT(Decide(Asking("", {"ann", {"staff"}}), "root.users.ann"), ElementsAre("wrong-queue"));
  EXPECT_THAT(Decide(Asking("", {"ann", {"staff"}}), "root.a"), IsEmpty());
}

TEST_F(Admission, AQueueBelowALeafIsNoMatchAndTheNextRuleIsTried) {
  UseRules({{.name = "provided", .create = true}, {.name = "fixed", .value = "root.a"}});
  EXPECT_THAT(Decide(Asking("root.a.x"), kRejects), ElementsAre("rejected-without-cause"));
  EXPECT_THAT(Decide(Asking("root.a.x"), "root.a"), IsEmpty());
}

TEST_F(Admission, WhatNoRuleMatchesGoesToTheDefaultQueueOrIfItRunsToTheRecoveryQueue) {
  Configure(
      [](PartitionConfig& partition) { partition.root.children.push_back({.name = "default", .submit_acl = "bob"}); });
  EXPECT_THAT(Decide(Asking("root.nowhere"), "root.default"), IsEmpty());
  EXPECT_THAT(Decide(Asking("root.nowhere"), kRejects), ElementsAre("rejected-without-cause"));
  EXPECT_THAT(Decide(Asking("root.nowhere", {"ann"}), kRejects), IsEmpty());
  EXPECT_THAT(Decide(Asking("root.nowhere"), "root.@recovery@"), ElementsAre("wrong-queue"));
  PodSpec running = Asking("root.nowhere");
  running.node = "node-0";
  running.bound = true;
  EXPECT_THAT(Decide(running, "root.default"), ElementsAre("wrong-queue"));
  EXPECT_THAT(Decide(running, "root.@recovery@"), IsEmpty());
}

TEST_F(Admission, AGangIsRejectedIfAndOnlyIfItExceedsAMaxOrItsLeafIsNotFifo) {
  Configure([](PartitionConfig& partition) {
    partition.root.children[0].quota.max = Cpu(2);
    partition.root.children[1].quota.properties["application.sort.policy"] = "fair";
  });
  const auto gang = [&](const std::string& queue, int members) {
    PodSpec spec = Asking(queue, {"ann"});
    spec.gang = {{{"g", members, Cpu(1)}}};
    return spec;
  };
  EXPECT_THAT(Decide(gang("root.a", 3), kRejects), IsEmpty());
  EXPECT_THAT(Decide(gang("root.b", 1), kRejects), IsEmpty());
  EXPECT_THAT(Decide(gang("root.a", 2), kRejects), ElementsAre("rejected-without-cause"));
  EXPECT_THAT(Decide(gang("root.a", 2), "root.a"), IsEmpty());
  EXPECT_THAT(Decide(gang("root.a", 3), "root.a"), ElementsAre("impossible-gang-accepted"));
  EXPECT_THAT(Decide(gang("root.b", 1), "root.b"), ElementsAre("impossible-gang-accepted"));
}

TEST_F(Admission, AQueueThatARuleMadeMayStillBeThere) {
  const Submitter staff = {"bob", {"staff"}};
  UseRules({{.name = "provided", .create = true}});
  EXPECT_THAT(Decide(Asking("root.users.x", staff), "root.users.x"), IsEmpty());
  UseRules({{.name = "provided"}});
  EXPECT_THAT(Decide(Asking("root.users.x", staff), "root.users.x"), IsEmpty());
  EXPECT_THAT(Decide(Asking("root.users.x", staff), kRejects), IsEmpty());
  EXPECT_THAT(Decide(Asking("root.users.y", staff), "root.users.y"), ElementsAre("wrong-queue"));
}

TEST_F(Admission, AReloadThatIsOnItsWayIsNoFaultOfTheSchedulers) {
  Configure([](PartitionConfig& partition) { partition.root.children[0].submit_acl = "ann"; }, false);
  EXPECT_THAT(Decide(Asking("root.a"), "root.a"), ElementsAre("wrong-queue (environment)"));
  run_.Add({.kind = EventKind::kConfigApplied});
  EXPECT_THAT(Decide(Asking("root.a"), "root.a"), ElementsAre("wrong-queue"));
}

}  // namespace
}  // namespace ykchaos
