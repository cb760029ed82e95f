// What ports, affinity, resizes and edits of nodes mean for the rules.
#include <gmock/gmock.h>

#include "oracles/test_run.h"

namespace ykchaos {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

PodSpec WithPort(PodSpec pod) {
  pod.host_ports = {{8080}};
  return pod;
}

PodSpec Shunning(PodSpec pod) {
  pod.relations = {.labels = {{"app", "db"}}, .anti_affinity = {{LabelSelector::Parse("app=db")}}};
  return pod;
}

TEST(Neighbours, BarAPlacementAndExcuseAWait) {
  for (const auto& constrain : {WithPort, Shunning}) {
    TestRun run;
    const PodId first = run.Running(constrain(PodIn("b", "first", 1)));
    const PodId second = run.Waiting(constrain(PodIn("b", "second", 1)));
    EXPECT_THAT(RulesIn(run.AtRest()), IsEmpty());
    run.Add({.kind = EventKind::kDeleteRequested, .pod = first});
    run.Remove(first);
    EXPECT_THAT(RulesIn(run.AtRest()), testing::Contains("fitting-ask-waits"));
    run.Place(second);
    EXPECT_THAT(RulesIn(run.SoFar()), testing::Not(testing::Contains("node-unsuitable")));
    run.Running(constrain(PodIn("b", "third", 1)));
    EXPECT_THAT(RulesIn(run.SoFar()), testing::Contains("node-unsuitable"));
  }
}

TEST(Neighbours, DecideWhichVictimsAreNeeded) {
  const auto rules_if_evicting = [](bool holder_goes, bool plain_goes) {
    TestRun run;
    const PodId holder = run.Running(WithPort(PodIn("b", "holder", 1)));
    const PodId plain = run.Running(PodIn("b", "plain", 1));
    const PodId asker = run.Waiting(WithPort(PodIn("a", "asker", 1)));
    std::vector<PodId> victims;
    if (holder_goes) victims.push_back(holder);
    if (plain_goes) victims.push_back(plain);
    if (victims.empty()) return RulesIn(run.AtRest());
    run.Preempt(asker, victims);
    return RulesIn(run.SoFar());
  };
  EXPECT_THAT(rules_if_evicting(true, false), IsEmpty());
  EXPECT_THAT(rules_if_evicting(true, true), ElementsAre("needless-victim"));
  EXPECT_THAT(rules_if_evicting(false, true), ElementsAre("too-few-victims"));
  EXPECT_THAT(rules_if_evicting(false, false), ElementsAre("ask-starved"));
}

TEST(Revisions, CountOnceTheSchedulerHasBeenToldOfThem) {
  const auto rules_after = [](EventKind change, bool is_delivered) {
    TestRun run;
    Roster& roster = run.history.roster;
    const PodId old = run.Running(PodIn("b", "old", 2));
    if (change == EventKind::kPodResized) {
      run.Add({.kind = change, .pod = old, .other = roster.AddRevision(old, PodIn("b", "old", 3).request)});
      if (is_delivered) run.Add({.kind = EventKind::kResizeDelivered, .pod = old});
    } else if (change == EventKind::kNodeEdited) {
      run.Add({.kind = change,
               .node = TestRun::kNode,
               .other = roster.AddRevision({.capacity = Cpu(3) + Resources{{kPods, 9}}})});
      if (is_delivered) run.Add({.kind = EventKind::kNodeDelivered, .detail = 1, .node = TestRun::kNode});
    }
    run.Running(PodIn("b", "new", 2));
    return RulesIn(run.SoFar());
  };
  EXPECT_THAT(rules_after(EventKind::kPodUpdated, true), IsEmpty());
  for (const EventKind change : {EventKind::kPodResized, EventKind::kNodeEdited}) {
    EXPECT_THAT(rules_after(change, true), ElementsAre("node-over-capacity"));
    EXPECT_THAT(rules_after(change, false), ElementsAre("node-over-capacity (environment)"));
  }
}

}  // namespace
}  // namespace ykchaos
