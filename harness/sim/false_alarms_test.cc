// Scenarios in which the scheduler does nothing wrong, and which an oracle could mistake for a defect.
#include <string>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_reader.h"
#include "harness/sim/gtest_support.h"

namespace ykchaos {
namespace {

std::string TreeOf(const std::string& children) {
  return "{partitions: [{placementrules: [{name: provided, create: true}], queues: [{name: root, submitacl: '*', "
         "properties: {preemption.delay: 1s}, queues: [" +
         children + "]}]}]}";
}

testing::AssertionResult PassesOnceMended(const std::string& children, const std::string& rest) {
  return HasVerdict(ParseScenario("profile: fixed\nqueues: " + TreeOf(children) + "\n" + rest), Verdict::kPass);
}

TEST(FalseAlarm, ADroppedParentsTemplateGoesWithIt) {
  EXPECT_TRUE(
      PassesOnceMended("{name: teams, parent: true, childtemplate: {resources: {guaranteed: {vcore: 1}}, properties: "
                       "{preemption.delay: 1s}}}",
                       R"(
nodes: [{name: node, cpu: 1}]
steps:
- {at: 0s, submit: {name: fill, queue: root.other, cpu: 1}}
- {at: 20s, submit: {name: wave, queue: root.teams.x, cpu: 1}}
- {at: 0s, reload: {queues: )" +
                           TreeOf("") + "}}"));
}

TEST(FalseAlarm, AnOverfullNodeDoesNotMakeTheClusterLargerForFairShares) {
  EXPECT_TRUE(PassesOnceMended("{name: a}, {name: b, resources: {guaranteed: {vcore: 4}}}", R"(
nodes: [{name: node, cpu: 2}]
steps:
- {at: 0s, submit: {name: first, queue: root.a, cpu: 1, count: 2}}
- {at: 4s, submit: {name: more, queue: root.a, cpu: 1, count: 2}}
- {at: 4s, submit: {name: wave, queue: root.b, cpu: 1, count: 2, preempts: false}}
- {at: 5s, editNode: {node: node-0, cpu: 1}}
- {at: 10s, addNodes: {name: big, cpu: 6}})"));
}

TEST(FalseAlarm, ARecreatedVictimStaysOutOfTheZoneThatItWasEvictedFrom) {
  EXPECT_TRUE(PassesOnceMended("{name: a}, {name: b, resources: {guaranteed: {vcore: 1}}}", R"(
nodes: [{name: node, count: 2, cpu: 1, labels: {zone: a}}]
steps:
- {at: 0s, submit: {name: slow, queue: root.a, cpu: 1, grace: 2s, controller: ReplicaSet, labels: {role: fill}}}
- {at: 5s, submit: {name: wave, queue: root.b, cpu: 1, podAntiAffinity: [{selector: role=fill, topologyKey: zone}]}}
outcome: [{pods: wave-0, state: running}, {evictions: 1}])"));
}

TEST(FalseAlarm, PodsGrowAndGoWhileTheWatchIsDown) {
  EXPECT_TRUE(PassesOnceMended("{name: a}", R"(
nodes: [{name: node, cpu: 2}]
steps:
- {at: 0s, submit: {name: fill, queue: root.a, cpu: 1, count: 2}}
- {at: 5s, submit: {name: next, queue: root.a, cpu: 1}}
- {at: 11s, resize: {pods: fill-*, cpu: 2}}
- {at: 12s, delete: {pods: fill-*}}
faults: [{point: pod.watch, delay: 5s, times: 1, from: 10s}]
)"));
}

TEST(FalseAlarm, AWaitingPodThatNamesNoQueueDescribesARunningApplication) {
  EXPECT_TRUE(PassesOnceMended("{name: a}, {name: parent, parent: true}", R"(
nodes: [{name: node, cpu: 1}]
steps:
- {at: 0s, submit: {name: job, queue: root.a, cpu: 1}}
- {at: 0s, submit: {name: extra, app: job, queue: root.parent, cpu: 2, count: 2}}
- {at: 5s, restart: {down: 1s}}
)"));
}

TEST(FalseAlarm, ANodeFlapsWhileAPodWithAHostPortIsBeingBound) {
  EXPECT_TRUE(PassesOnceMended("{name: a}", R"(
nodes: [{name: node, cpu: 2}]
steps:
- {at: 0s, submit: {name: first, queue: root.a, cpu: 1, hostPorts: [8080]}}
- {at: 5s, flap: {node: node-0, down: 2s}}
- {at: 6s, submit: {name: second, queue: root.a, cpu: 1, hostPorts: [8080]}}
faults: [{point: pod.bind, effect: delay, delay: 10s, times: 1}]
)"));
}

TEST(FalseAlarm, AQueueIsWithinItsMaxBetweenTwoCuts) {
  const auto with_max = [](const std::string& cpus) {
    return "{partitions: [{preemption: {quotapreemptionenabled: true}, queues: [{name: root, submitacl: '*', "
           "properties: {quota.preemption.delay: 10s}, queues: [{name: a, resources: {max: {vcore: " +
           cpus + "}}}]}]}]}";
  };
  EXPECT_TRUE(PassesOnceMended("{name: a}", R"(
nodes: [{name: node, cpu: 4}]
steps:
- {at: 0s, submit: {name: fill, queue: root.a, cpu: 1, count: 4}}
- {at: 6s, reload: {queues: )" + with_max("3") + R"(}}
- {at: 8s, finish: {pods: fill-0}}
- {at: 14s, reload: {queues: )" + with_max("1") +
                                                "}}"));
}

TEST(FalseAlarm, TheAskerHasAffinityToOneOfTheCandidates) {
  EXPECT_TRUE(PassesOnceMended(
      "{name: p, resources: {max: {vcore: 3}}, queues: [{name: a}, {name: b, resources: {guaranteed: {vcore: 3}}}]}",
      R"(
nodes: [{name: node, count: 2, cpu: 1}, {name: pool, cpu: 2, labels: {zone: b}}]
steps:
- {at: 0s, submit: {name: fill, queue: root.p.a, count: 3, cpu: 1, labels: {role: fill}}}
- {at: 5s, submit: {name: wave, queue: root.p.b, cpu: 1, podAffinity: [{selector: role=fill, topologyKey: zone}]}}
)"));
}

TEST(FalseAlarm, AVictimHoldsAPortOnANodeWhoseDeletionIsStillOnItsWay) {
  EXPECT_TRUE(PassesOnceMended("{name: a}, {name: b, resources: {guaranteed: {vcore: 1}}}", R"(
nodes: [{name: node, cpu: 2}]
steps:
- {at: 0s, submit: {name: fill, queue: root.a, cpu: 1, hostPorts: [8080]}}
- {at: 5s, submit: {name: wave, queue: root.b, cpu: 1, hostPorts: [8080]}}
- {at: 6s, flap: {node: node-0, down: 5s}}
faults: [{point: node.watch, effect: delay, delay: 5s, times: 1}]
)"));
}

TEST(FalseAlarm, AQueueMadeForARejectedGangKeepsItsTemplate) {
  EXPECT_TRUE(PassesOnceMended("{name: teams, parent: true, childtemplate: {resources: {max: {vcore: 1}}}}", R"(
nodes: [{name: node, cpu: 2}]
steps:
- {at: 0s, submit: {name: gang, queue: root.teams.x, cpu: 2, gang: {minMember: 1}}}
- {at: 4s, submit: {name: wave, queue: root.teams.x, cpu: 2}}
- {at: 3s, reload: {queues: )" + TreeOf("{name: teams, parent: true}") + "}}"));
}

TEST(FalseAlarm, AMemberSwapsOntoAnotherNodeForTheSecondTime) {
  EXPECT_TRUE(PassesOnceMended("{name: a}", R"(
nodes: [{name: node, cpu: 2}, {name: pool, cpu: 1, labels: {pool: pool}}]
steps:
- {at: 0s, submit: {name: member, queue: root.a, cpu: 1, selector: {pool: pool}, gang: {minMember: 1, selector: {}}}}
- {at: 8s, restart: {down: 1s}}
- {at: 9s, submit: {name: extra, app: member, queue: root.a, cpu: 1}}
faults: [{point: pod.bind, pods: member-*, until: 8s}]
)"));
}

TEST(FalseAlarm, AnApplicationKeepsTheUserOfAPodThatWentAtOnce) {
  EXPECT_TRUE(PassesOnceMended("{name: a, limits: [{users: [ann], maxresources: {vcore: 1}}]}", R"(
nodes: [{name: node, cpu: 2}]
steps:
- {at: 0s, submit: {name: first, queue: root.a, user: ann, cpu: 1}}
- {at: 0s, delete: {pods: first-0}}
- {at: 0s, submit: {name: second, app: first, queue: root.a, user: bob, cpu: 2}})"));
}

TEST(FalseAlarm, AnApplicationThatCompletesLetsAnotherStartBeforeRest) {
  EXPECT_TRUE(PassesOnceMended("{name: a, maxapplications: 1}, {name: b}", R"(
nodes: [{name: node, count: 2, cpu: 4}]
steps:
- {at: 0s, submit: {name: fill, queue: root.b, count: 6, cpu: 1}}
- {at: 4s, submit: {name: fill1, queue: root.a, cpu: 2}}
- {at: 5s, submit: {name: wave, queue: root.a, cpu: 1}}
- {at: 10s, delete: {pods: fill1-*}}
- {at: 15s, flap: {node: node-0, down: 8s}})"));
}

TEST(FalseAlarm, AGangGoesOnAfterALongRetryBeforeRest) {
  EXPECT_TRUE(PassesOnceMended("{name: a}", R"(
nodes: [{name: node}]
steps: [{at: 10s, submit: {name: wave, queue: root.a, gang: {minMember: 1}}}]
faults: [{point: pod.bind, delay: 3s, times: 5, until: 5m}, {point: pod.bind, effect: lost-reply, times: 1, until: 5m}])"));
}

TEST(FalseAlarm, ASpreadCountsAPodWhoseDeleteIsStillOnItsWay) {
  EXPECT_TRUE(PassesOnceMended("{name: a}, {name: b, resources: {guaranteed: {vcore: 1}}}", R"(
nodes: [{name: node, cpu: 2, labels: {zone: a}}, {name: tainted, cpu: 1, labels: {zone: b}, taints: [reserved]}]
steps:
- {at: 0s, submit: {name: fill, queue: root.a, cpu: 1, grace: 5s, labels: {role: fill}}}
- at: 4s
  submit: {name: wave, queue: root.b, cpu: 1, labels: {role: fill}, topologySpread: [{selector: role=fill, topologyKey: zone}]}
- {at: 6s, delete: {pods: "*"}}
faults: [{point: pod.watch, pods: fill-0, delay: 1s, times: 1, from: 5s}])"));
}

TEST(FalseAlarm, TheShimTicksAgainAfterAGangResumedWhileItWasLocked) {
  EXPECT_TRUE(PassesOnceMended("{name: a}, {name: b, resources: {guaranteed: {vcore: 2}}}", R"(
nodes: [{name: node, cpu: 1}, {name: far, cpu: 1}]
steps:
- {at: 0s, submit: {name: fill, queue: root.a, cpu: 1}}
- {at: 5s, flap: {node: far-0, down: 5s}}
- {at: 25s, delete: {pods: tg-*}}
- {at: 25s, submit: {name: extra, queue: root.a, cpu: 1}}
- after: {event: pod.bind, delay: 1s}
  submit: {name: wave, queue: root.b, cpu: 1, gang: {minMember: 3, timeout: 20s, style: Soft}}
faults: [{point: pod.delete, delay: 5s, times: 3}]
settle: 20s)"));
}

TEST(FalseAlarm, AForeignPodIsStillBetweenShimAndCore) {
  EXPECT_TRUE(PassesOnceMended("{name: a}", R"(
seed: 548387991465
nodes: [{name: node, cpu: 3}]
steps:
- {at: 0s, submit: {name: other, count: 2, cpu: 1, foreign: true, node: node-0, recreate: true}}
- {at: 0s, submit: {name: fill, queue: root.a, cpu: 1}}
- {at: 1s, submit: {name: daemon, queue: root.a, cpu: 2, daemon: true, node: node-0}}
- {after: {event: pod.bind}, delete: {pods: other-0}})"));
}

}  // namespace
}  // namespace ykchaos
