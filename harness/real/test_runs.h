// What the tests of the virtual and of the live target share. Where there is no YuniKorn, both run kube-scheduler.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "harness/real/binary_run.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/verdict/conclusion.h"

namespace ykchaos {

// ci/install-live puts kube-scheduler beside kube-apiserver.
inline BinaryOptions KubeSchedulerBeside(const std::filesystem::path& api_server) {
  return {.scheduler = YKCHAOS_SOURCE_DIR "/harness/real/testdata/kube-scheduler",
          .environment = {"KUBE_SCHEDULER=" + (api_server.parent_path() / "kube-scheduler").string()},
          .has_rest_api = false};
}

inline constexpr const char* kNoYuniKorn = "YUNIKORN_BIN does not name a YuniKorn 1.9.0 binary";

inline std::filesystem::path YuniKornBinary() {
  const char* binary = std::getenv("YUNIKORN_BIN");
  return binary == nullptr ? "" : std::filesystem::absolute(binary);
}

inline Scenario WithoutQueues(const std::string& rest) {
  return ParseScenario("queues: {partitions: [{queues: []}]}\n" + rest);
}

inline Scenario EveryStepAndFault() {
  return WithoutQueues(R"(
nodes: [{name: node, cpu: 4, memory: 1Gi}, {name: spare, cpu: 1, memory: 1Gi, taints: [spare]}]
steps:
- {at: 0s, submit: {name: error, cpu: 1}}
- {at: 0s, submit: {name: lost, cpu: 1, grace: 1s, recreate: true}}
- {at: 0s, submit: {name: throttled, cpu: 1, duration: 1s}}
- {at: 0s, submit: {name: intruder, cpu: 2, foreign: true, node: spare-0}}
- {at: 0s, submit: {name: done, foreign: true, static: true, node: node-0}}
- {at: 0s, submit: {name: huge, cpu: 8}}
- {at: 0s, submit: {name: apart, count: 2, hostPorts: [80], node: node-0}}
- {at: 0s, submit: {name: lonely, podAffinity: [{selector: app=absent}]}}
- {at: 0s, submit: {name: moved, cpu: 100m, nodeAffinity: 'state in (new,old)'}}
- {at: 0s, submit: {name: broken, foreign: true, node: node-0}}
- {at: 1s, flap: {node: spare-0}}
- {at: 1s, fail: {pods: broken-*}}
- {at: 3s, editNode: {node: node-0, cpu: 5, labels: {state: new}}}
- {at: 3s, resize: {pods: moved-*, cpu: 200m}}
- {at: 3s, linger: {pods: '*', for: 1s}}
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
)");
}

inline void ExpectEveryStepAndFault(const Recording& recording) {
  const RunResult result = ConcludeInFull(EveryStepAndFault(), {}, recording);
  std::vector<std::string> events;
  events.reserve(recording.history.events.size());
  for (const Event& event : recording.history.events) events.push_back(recording.history.Describe(event));
  EXPECT_EQ(DescribePods(result),
            "apart 1 pending, 1 running; broken 1 failed; done 1 succeeded; error 1 running; huge 1 running; intruder "
            "1 failed; "
            "lonely 1 pending; lost 1 running; moved 1 running; throttled 1 succeeded");
  EXPECT_THAT(result.lacking, testing::IsEmpty());
  // kube-scheduler knows no queues or asks, so at rest it is held only to placing the pods that fit.
  EXPECT_THAT(result.not_checked, testing::IsSupersetOf({Rule::kPodLost, Rule::kAskStarved}));
  EXPECT_THAT(result.not_checked, testing::Not(testing::Contains(Rule::kFittingAskWaits)));
  EXPECT_THAT(result.violations,
              testing::Not(testing::Contains(testing::Field(&ReportedViolation::rule, Rule::kFittingAskWaits))));
  EXPECT_THAT(
      events,
      testing::IsSupersetOf(
          {"the shim's bind of error-0 fails with status 409", "the shim's bind of throttled-0 fails with status 429",
           "intruder-0 fails: its kubelet has no room for it", "lost-0 begins to terminate", "lost-0 is created again",
           "huge-0 is bound to big-0", "the Node spare-0 is deleted", "the scheduler is stopped",
           "the shim is told of the new size of moved-0", "broken-0 fails: Error"}));
}

}  // namespace ykchaos
