// What waits while the shim waits for the API server. The binary does the same in each of these.
#include <algorithm>
#include <cstdint>
#include <string>

#include <gtest/gtest.h>

#include "harness/scenario/scenario_reader.h"
#include "harness/sim/play.h"

namespace ykchaos {
namespace {

// One node of 2 CPUs, and the leaves root.a and root.b. Only root.b has a guarantee.
Recording PlayOnSmallCluster(const std::string& steps_and_faults, std::uint64_t seed = 1) {
  return Simulate(ParseScenario(R"(
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues: [{name: a}, {name: b, resources: {guaranteed: {vcore: 2}}}]
nodes: [{name: node, cpu: 2}]
settle: 20s
steps:)" + steps_and_faults),
                  {seed});
}

// kNever if it does not happen.
Time FirstTime(const Recording& recording, EventKind kind, const std::string& pod) {
  for (const Event& event : recording.history.events) {
    if (event.kind == kind && recording.history.roster.Name(event.pod) == pod) return event.at;
  }
  return kNever;
}

void ExpectBetween(Time time, Time earliest, Time latest) {
  EXPECT_GT(Seconds(time), Seconds(earliest));
  EXPECT_LT(Seconds(time), Seconds(latest));
}

TEST(Stalls, ASlowCreateHoldsUpThePlaceholdersOfAnotherGang) {
  const Recording recording = PlayOnSmallCluster(R"(
- {at: 0s, submit: {name: first, queue: root.a, cpu: 1, gang: {minMember: 1}}}
- {at: 3s, submit: {name: second, queue: root.a, cpu: 1, gang: {minMember: 1}}}
faults: [{point: pod.create, effect: delay, delay: 10s, times: 1}]
)");
  ExpectBetween(FirstTime(recording, EventKind::kPodCreated, "tg-second-g-0"), 11s, 14s);
}

TEST(Stalls, AGangThatWaitsToCreateItsPlaceholdersCountsThemAfterwards) {
  const char* const steps = R"(
- {at: 0s, submit: {name: gang, queue: root.a, cpu: 1, gang: {minMember: 1}}}
- {after: {event: pod.bind, delay: 500ms}, restart: {down: 5s}}
- {at: 5s, submit: {name: other, queue: root.b, cpu: 1, gang: {minMember: 1}}}
faults: [{point: pod.create, pods: tg-other-*, effect: delay, delay: 10s}]
)";
  // It depends on the seed which gang is first to ask for the lock.
  Time created_again = kNever;
  for (std::uint64_t seed = 1; seed <= 10 && created_again == kNever; ++seed)
    created_again = FirstTime(PlayOnSmallCluster(steps, seed), EventKind::kPodCreated, "tg-gang-g-1");
  ExpectBetween(created_again, 18s, 24s);
}

TEST(Stalls, ABindWhoseReplyIsLateStopsTheWholeShim) {
  const Recording recording = PlayOnSmallCluster(R"(
- {at: 0s, submit: {name: first, queue: root.a, cpu: 1}}
- {at: 5s, submit: {name: second, queue: root.b, cpu: 1}}
faults: [{point: pod.bind, effect: lost-reply, status: 429, retryAfter: 10s, times: 1}]
)");
  ExpectBetween(FirstTime(recording, EventKind::kAskAdded, "second-0"), 13s, 18s);
}

TEST(Stalls, ABindThatHasNotHappenedYetStopsNobodyElse) {
  const Recording recording = PlayOnSmallCluster(R"(
- {at: 0s, submit: {name: first, queue: root.a, cpu: 1}}
- {at: 5s, submit: {name: second, queue: root.b, cpu: 1}}
faults: [{point: pod.bind, effect: delay, delay: 10s, times: 1}]
)");
  ExpectBetween(FirstTime(recording, EventKind::kPodBound, "second-0"), 6s, 9s);
}

TEST(Stalls, AVictimIsDeletedOnlyOnceItsBindHasReturned) {
  const Recording recording = PlayOnSmallCluster(R"(
- {at: 0s, submit: {name: victim, queue: root.a, cpu: 2}}
- {at: 4s, submit: {name: asker, queue: root.b, cpu: 1}}
faults: [{point: pod.bind, effect: delay, delay: 10s, times: 1}]
)");
  ExpectBetween(FirstTime(recording, EventKind::kMarked, "victim-0"), 5s, 9s);
  ExpectBetween(FirstTime(recording, EventKind::kPodTerminating, "victim-0"), 12s, 15s);
}

TEST(Stalls, ASlowDeleteKeepsANewNodeOutOfUse) {
  const Recording recording = PlayOnSmallCluster(R"(
- {at: 0s, submit: {name: fill, queue: root.a, cpu: 1, count: 2}}
- {at: 5s, submit: {name: asker, queue: root.b, cpu: 1}}
- {at: 10s, addNodes: {name: new, cpu: 2}}
faults: [{point: pod.delete, effect: delay, delay: 10s, times: 1}]
)");
  ExpectBetween(FirstTime(recording, EventKind::kBooked, "asker-0"), 16s, 20s);
}

TEST(Stalls, ANodeThatReturnsDuringASlowBindToItStopsTheWholeShim) {
  const Recording recording = PlayOnSmallCluster(R"(
- {at: 0s, addNodes: {name: small, cpu: 1}}
- {at: 0s, submit: {name: first, queue: root.a, cpu: 2}}
- {at: 4s, flap: {node: node-0, down: 1s}}
- {at: 6s, submit: {name: second, queue: root.b, cpu: 1}}
faults: [{point: pod.bind, effect: delay, delay: 10s, times: 1}]
)");
  ExpectBetween(FirstTime(recording, EventKind::kAskAdded, "second-0"), 13s, 18s);
}

TEST(Stalls, ClearingAwayAPlaceholderWaitsForItsBind) {
  const Recording recording = PlayOnSmallCluster(R"(
- {at: 0s, submit: {name: gang, queue: root.a, cpu: 1, gang: {minMember: 2}}}
faults:
- {point: pod.create, effect: delay, delay: 1ms, times: 1}
- {point: pod.create, effect: error, delay: 3s, times: 1}
- {point: pod.bind, effect: delay, delay: 10s, times: 1}
)");
  ExpectBetween(FirstTime(recording, EventKind::kPodDeleted, "tg-gang-g-0"), 12s, 15s);
}

TEST(Stalls, APlaceholderThatWaitsIsFailedBeforeItIsDeleted) {
  const Recording recording = PlayOnSmallCluster(R"(
- {at: 0s, submit: {name: gang, queue: root.a, cpu: 2, gang: {minMember: 2, timeout: 8s, style: Hard}}}
)");
  EXPECT_NE(std::min(FirstTime(recording, EventKind::kPodFailed, "tg-gang-g-0"),
                     FirstTime(recording, EventKind::kPodFailed, "tg-gang-g-1")),
            kNever);
}

TEST(Stalls, ARunGoesOnAfterAFailedCallAsOnABinary) {
  const Recording recording = PlayOnSmallCluster(R"(
- {at: 0s, submit: {name: lost, queue: root.a, cpu: 1}}
faults: [{point: pod.bind, times: 1}]
)");
  EXPECT_GE(recording.snapshot.at, FirstTime(recording, EventKind::kCallFailed, "lost-0") + 35s);
}

TEST(Relist, WaitsLongerAfterEachDrop) {
  const Recording recording = PlayOnSmallCluster(R"(
- {at: 0s, submit: {name: first, queue: root.a, cpu: 1}}
- {at: 15s, update: {pods: first-*}}
- {at: 45s, submit: {name: second, queue: root.a, cpu: 1}}
faults: [{point: pod.watch, times: 9}]
)");
  ExpectBetween(FirstTime(recording, EventKind::kPodDelivered, "second-0"), 45s + 6400ms, 45s + 26s);
}

TEST(Relist, MakesTheShimTakeAPodWhoseBindFailedForARunningOne) {
  const Recording recording = PlayOnSmallCluster(R"(
- {at: 0s, submit: {name: lost, queue: root.a, cpu: 1}}
- {at: 10s, submit: {name: other, queue: root.b, cpu: 1}}
faults: [{point: pod.bind, times: 1}, {point: pod.watch, times: 1, from: 10s}]
)");
  RunResult result;
  AddFinalState(recording, result);
  EXPECT_EQ(DescribePods(result), "lost 1 pending; other 1 running");
  EXPECT_EQ(result.queues["root.a"].allocated["vcore"], kCpu);
}

}  // namespace
}  // namespace ykchaos
