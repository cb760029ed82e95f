#include "harness/stage/workloads.h"

#include <algorithm>
#include <variant>

namespace ykchaos {

Workloads::Workloads(Run& run, Cluster& cluster, Channel& calls) : run_(run), cluster_(cluster), calls_(calls) {
  for (const Step& step : run.scenario.steps) {
    const auto* submit = std::get_if<Submit>(&step.action);
    if (submit != nullptr && (submit->ordered || submit->completions > 0 || !submit->driver.empty()))
      workloads_.push_back({submit, submit->CountAtFirst()});
  }
}

void Workloads::Create(const Submit& submit) {
  PodGroup* group = &run_.roster().GroupFor(submit.pod);
  calls_.Queue(cluster_.CallTime(run_.draws.At("controller.workload", group->key)), [this, group] {
    const PodId pod = run_.roster().MintPod(*group);
    if (!HasLostItsDriver(pod)) cluster_.CreatePod(pod);
  });
}

void Workloads::EndExecutors(const Submit& executors) {
  for (const PodId pod : run_.cluster.pods.ids()) {
    if (!run_.cluster.pods[pod].IsLive() || run_.roster().Spec(pod).name != executors.pod.name) continue;
    calls_.Queue(cluster_.CallTime(run_.DrawFor("controller.executor", pod)), [this, pod] {
      run_.Record({.kind = EventKind::kDeleteRequested, .pod = pod});
      cluster_.DeletePod(pod);
    });
  }
}

bool Workloads::HasLostItsDriver(PodId pod) const {
  return std::ranges::any_of(workloads_, [&](const Workload& workload) {
    return workload.driver && workload.submit->pod.name == run_.roster().Spec(pod).name &&
           !run_.cluster.pods[workload.driver].IsLive();
  });
}

void Workloads::Observe(const Event& event) {
  const bool starts = event.kind == EventKind::kPodStarted;
  const bool succeeds = event.kind == EventKind::kPodSucceeded;
  if (!starts && !succeeds && event.kind != EventKind::kPodFailed && event.kind != EventKind::kPodDeleted) return;
  for (Workload& workload : workloads_) {
    const Submit& submit = *workload.submit;
    const PodEntry& pod = run_.roster().pods()[event.pod];
    int due = workload.created;
    if (pod.group->spec.name == submit.pod.name) {
      if (starts && submit.ordered) due = std::min(static_cast<int>(pod.ordinal) + 2, submit.count);
      if (succeeds) due = std::min(due + 1, submit.completions);
    } else if (starts && !workload.driver && pod.group->spec.name == submit.driver) {
      workload.driver = event.pod;
      due = submit.count;
    } else if (!starts && event.pod == workload.driver) {
      EndExecutors(submit);
    }
    for (; workload.created < due; ++workload.created) Create(submit);
  }
}

}  // namespace ykchaos
