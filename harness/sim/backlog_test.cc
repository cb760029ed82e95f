// The notes that make backlogs cheap (core/scheduler/notes.h) must change no event of a run.
#include <cstdint>

#include <gmock/gmock.h>

#include "harness/scenario/scenario_reader.h"
#include "harness/sim/play.h"

namespace ykchaos {
namespace {

TEST(Backlog, WakesForAnAttemptBesideAnAskThatNeverSettles) {
  const Scenario scenario = ParseScenario(R"(
queues:
  partitions:
  - queues:
    - name: root
      submitacl: '*'
      queues: [{name: p, resources: {max: {vcore: 1}}, queues: [{name: a}, {name: b, resources: {guaranteed: {vcore: 1}}}]}]
nodes: [{name: node, cpu: 1}]
steps:
- {at: 0s, submit: {name: fill, queue: root.p.a, cpu: 1}}
- {at: 5s, submit: {name: daemon, queue: root.p.b, cpu: 1, daemon: true, node: node-0}}
- {at: 10s, submit: {name: extra, app: daemon, queue: root.p.b, cpu: 1}}
)");
  for (std::uint64_t seed = 1; seed <= 5; ++seed)
    EXPECT_EQ(Simulate(scenario, {seed}).history.Digest(), Simulate(scenario, {seed, {}, false}).history.Digest());
}

TEST(Backlog, PlaysTheSameWithoutShortcuts) {
  const Scenario scenario = ParseScenario(R"(
queues:
  partitions:
  - queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 2s}
      queues:
      - {name: low}
      - {name: capped, resources: {guaranteed: {vcore: 2}, max: {vcore: 4}}, maxapplications: 3}
      - {name: owed, resources: {guaranteed: {vcore: 8}}, properties: {application.sort.policy: fair}}
nodes: [{name: node, count: 4, cpu: 4}]
steps:
- {rate: 12/m, times: 8, submit: {name: low, queue: root.low, count: 4, cpu: 1, priority: 5, duration: 25s}}
- {rate: 9/m, times: 6, submit: {name: owed, queue: root.owed, count: 3, cpu: 2, duration: 10s}}
- {rate: 9/m, times: 6, submit: {name: capped, queue: root.capped, count: 2, cpu: 1, priority: 9, duration: 15s}}
- {rate: 4/m, times: 2, submit: {name: gang, queue: root.low, count: 3, cpu: 1, duration: 9s, gang: {timeout: 20s}}}
- {at: 5s, submit: {name: picky, app: shared, queue: root.owed, count: 12, cpu: 1, selector: {pool: late}}}
- {at: 9s, submit: {name: huge, app: shared, queue: root.owed, count: 12, cpu: 5}}
- {at: 14s, submit: {name: small, app: shared, queue: root.owed, count: 3, cpu: 500m, priority: 7}}
- {at: 30s, delete: {pods: huge-1*}}
- {at: 40s, addNodes: {name: late, cpu: 6, labels: {pool: late}}}
)");
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const FixSet fixes = FixesOf(seed % 2 == 0 ? Profile::kFixed : Profile::kRelease);
    const auto digest = [&](bool takes_shortcuts) {
      return Conclude(scenario, {seed}, Simulate(scenario, {seed, fixes, takes_shortcuts})).digest;
    };
    EXPECT_EQ(digest(true), digest(false)) << seed;
  }
}

}  // namespace
}  // namespace ykchaos
