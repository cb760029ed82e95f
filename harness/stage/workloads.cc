#include "harness/stage/workloads.h"

#include <algorithm>
#include <set>
#include <utility>
#include <variant>

namespace ykchaos {
namespace {

// The Job controller gathers the events of its pods for this long before it acts on them.
constexpr Duration kJobSyncDelay = 1s;
constexpr Duration kLongestJobBackoff = 10min;

Duration JobBackoffAfter(int failures) {
  return std::min<Duration>(10s * (1 << std::min(failures - 1, 6)), kLongestJobBackoff);
}

}  // namespace

Duration LongestBackoff(const Submit& submit) {
  // A Job that loses its pods more often than this is in a storm, or never ends.
  constexpr int kMostRounds = 20;
  Duration total = 0s;
  for (int failures = 1; submit.IsJob() && failures <= std::min(submit.job.backoff_limit, kMostRounds); ++failures)
    total += JobBackoffAfter(failures);
  return total;
}

Workloads::Workloads(Run& run, Cluster& cluster, Channel& calls) : run_(run), cluster_(cluster), calls_(calls) {
  std::vector<const Submit*> submits;
  std::set<std::string_view> depended_on;
  for (const Step& step : run.scenario.steps) {
    const auto* submit = std::get_if<Submit>(&step.action);
    if (submit == nullptr) continue;
    submits.push_back(submit);
    depended_on.insert(submit->needs.begin(), submit->needs.end());
    if (!submit->ends_with.empty()) depended_on.insert({submit->ends_with, submit->pod.name});
  }
  for (const Submit* submit : submits) {
    if (submit->pod.recreate || submit->ordered || submit->completions > 0 || !submit->driver.empty() ||
        submit->MayBeHeldBack() || depended_on.contains(submit->pod.name))
      workloads_.push_back({submit, submit->CountAtFirst()});
  }
  for (Workload& workload : workloads_) watchers_[workload.submit->pod.name].push_back(&workload);
  for (Workload& workload : workloads_) {
    const Submit& submit = *workload.submit;
    if (!submit.driver.empty() && submit.driver != submit.pod.name) watchers_[submit.driver].push_back(&workload);
  }
}

void Workloads::Start(std::string_view name) { CreateUpTo(Named(name), Named(name).submit->CountAtOnce()); }

void Workloads::End(std::string_view name) {
  Workload& workload = Named(name);
  workload.job.has_failed = true;
  if (!std::exchange(workload.is_over, true)) DeletePodsOf(workload);
}

bool Workloads::RunsWhole(std::string_view name) const {
  const Workload& workload = Named(name);
  return std::ranges::count_if(workload.pods, [&](PodId pod) {
           return run_.cluster.pods[pod].state == PodState::kRunning && !run_.cluster.pods[pod].terminating;
         }) >= workload.submit->count;
}

bool Workloads::HasFinished(std::string_view name) const {
  const Workload& workload = Named(name);
  const bool owes_pods = workload.creates_under_way > 0 || (workload.job.owed > 0 && !workload.job.has_failed);
  return !workload.pods.empty() && !owes_pods &&
         std::ranges::none_of(workload.pods, [&](PodId pod) { return run_.cluster.pods[pod].IsLive(); });
}

void Workloads::Observe(const Event& event) {
  switch (event.kind) {
    case EventKind::kPodCreated:
    case EventKind::kPodStarted:
    case EventKind::kPodTerminating:
    case EventKind::kPodSucceeded:
    case EventKind::kPodFailed:
    case EventKind::kPodDeleted:
      break;
    default:
      return;
  }
  const std::string& name = run_.roster().Spec(event.pod).name;
  const auto watchers = watchers_.find(name);
  if (watchers == watchers_.end()) return;
  for (Workload* workload : watchers->second) {
    if (workload->submit->pod.name == name) {
      if (event.kind == EventKind::kPodCreated) workload->pods.push_back(event.pod);
      ObserveOwnPod(*workload, event);
      on_change(*workload->submit);
    } else {
      ObserveDriver(*workload, event);
    }
  }
}

void Workloads::ObserveOwnPod(Workload& workload, const Event& event) {
  const Submit& submit = *workload.submit;
  if (is_lost_.Ensure(event.pod) != 0) return;
  if (IsLostBy(submit, event)) {
    is_lost_[event.pod] = 1;
    if (submit.IsJob()) {
      CountFailure(workload);
    } else {
      Replace(workload, event);
    }
  } else if (submit.IsJob()) {
    if (event.kind == EventKind::kPodCreated) StartJob(workload);
    if (event.kind == EventKind::kPodSucceeded) CountSuccess(workload);
  } else if (event.kind == EventKind::kPodStarted && submit.ordered) {
    CreateUpTo(workload, std::min(static_cast<int>(run_.roster().pods()[event.pod].ordinal) + 2, submit.count));
  } else if (event.kind == EventKind::kPodSucceeded) {
    CreateUpTo(workload, std::min(workload.created + 1, submit.completions));
  }
}

void Workloads::ObserveDriver(Workload& executors, const Event& event) {
  if (event.kind == EventKind::kPodStarted) {
    if (executors.driver) return;
    executors.driver = event.pod;
    CreateUpTo(executors, executors.submit->count);
  } else if (event.pod == executors.driver && event.kind != EventKind::kPodTerminating) {
    DeletePodsOf(executors);
  }
}

bool Workloads::IsLostBy(const Submit& submit, const Event& event) const {
  const PodSpec& pod = submit.pod;
  if (!pod.recreate) return false;
  if (event.kind == EventKind::kPodDeleted) return !run_.cluster.pods[event.pod].finished;
  if (event.kind == EventKind::kPodTerminating) {
    return pod.controller == Controller::kReplicaSet ||
           (submit.IsJob() && submit.job.replacement == PodReplacement::kTerminatingOrFailed);
  }
  if (event.kind != EventKind::kPodFailed) return false;
  // The other controllers have no limit, and would go on for ever where the new pod must fail as the old one did.
  const auto reason = event.As<FailReason>();
  const bool may_fare_better =
      (reason == FailReason::kOutOfRoom || reason == FailReason::kHostPortTaken) && !pod.IsCreatedOnNode();
  return submit.IsJob() || reason == FailReason::kContainerError || (pod.IsReplacedUnderNewName() && may_fare_better);
}

bool Workloads::IsAbandoned(const Workload& workload) const {
  return workload.is_over || (workload.driver && !run_.cluster.pods[workload.driver].IsLive());
}

void Workloads::Replace(Workload& workload, const Event& loss) {
  const PodSpec& spec = workload.submit->pod;
  const PodId pod = loss.pod;
  const NodeId own_node = run_.roster().pods()[pod].group->pinned;
  // A pod that is created on an absent node would be collected again and again, and a DaemonSet wants none there.
  const bool needs_its_node = spec.IsCreatedOnNode() || (spec.controller == Controller::kDaemonSet && own_node);
  if ((needs_its_node && (!own_node || !run_.cluster.nodes[own_node].exists)) || IsAbandoned(workload)) return;
  if (spec.IsReplacedUnderNewName()) {
    Create(workload);
    return;
  }
  ++workload.creates_under_way;
  calls_.Queue(cluster_.CallTime(run_.DrawFor("controller.create", pod)), [this, pod, &workload] {
    if (workload.is_over) {
      --workload.creates_under_way;
      return;
    }
    // A pod that has failed still has the name.
    if (run_.cluster.pods[pod].Exists()) cluster_.RemovePodAtOnce(pod);
    cluster_.CreatePod(run_.roster().MintSuccessor(pod));
    --workload.creates_under_way;
  });
}

void Workloads::CreateUpTo(Workload& workload, int count) {
  for (; workload.created < count; ++workload.created) Create(workload);
}

void Workloads::Create(Workload& workload) {
  PodGroup* group = &run_.roster().GroupFor(workload.submit->pod);
  ++workload.creates_under_way;
  calls_.Queue(cluster_.CallTime(run_.draws.At("controller.workload", group->key)), [this, group, &workload] {
    const PodId pod = run_.roster().MintPod(*group);
    if (!IsAbandoned(workload)) cluster_.CreatePod(pod);
    --workload.creates_under_way;
  });
}

void Workloads::DeletePodsOf(const Workload& workload) {
  for (const PodId pod : workload.pods) {
    if (!run_.cluster.pods[pod].IsLive() || (workload.submit->IsJob() && run_.cluster.pods[pod].terminating)) continue;
    calls_.Queue(cluster_.CallTime(run_.DrawFor("controller.executor", pod)), [this, pod] {
      run_.Record({.kind = EventKind::kDeleteRequested, .pod = pod});
      cluster_.DeletePod(pod);
    });
  }
}

void Workloads::StartJob(Workload& workload) {
  Job& job = workload.job;
  // The pod was on its way when the Job failed.
  if (job.has_failed && !job.is_due) SyncJobAt(workload, run_.now() + kJobSyncDelay);
  const std::optional<Duration> deadline = workload.submit->job.deadline;
  if (std::exchange(job.has_started, true)) return;
  if (!deadline) return;
  run_.loop.After(*deadline, [this, &workload] {
    workload.job.has_failed = true;
    SyncJobAt(workload, run_.now());
  });
}

void Workloads::CountSuccess(Workload& workload) {
  Job& job = workload.job;
  if (job.has_failed) return;
  job.has_success = true;
  job.failures_since_success = 0;
  if (workload.created < workload.submit->completions) {
    ++workload.created;
    ++job.owed;
  }
  if (job.owed > 0) SyncJobAt(workload, run_.now());
}

void Workloads::CountFailure(Workload& workload) {
  Job& job = workload.job;
  if (job.has_failed) return;
  ++job.owed;
  job.has_failed = ++job.failures > workload.submit->job.backoff_limit;
  SyncJobAt(workload, run_.now() + (job.has_failed ? kJobSyncDelay : JobBackoffAfter(++job.failures_since_success)));
}

// A later call takes the place of an earlier one.
void Workloads::SyncJobAt(Workload& workload, Time at) {
  if (!std::exchange(workload.job.is_due, true)) ++jobs_due_;
  workload.job.sync_at = at;
  run_.loop.At(at, [this, &workload, at] {
    Job& job = workload.job;
    if (job.sync_at != at || !std::exchange(job.is_due, false)) return;
    --jobs_due_;
    if (job.has_failed) DeletePodsOf(workload);
    // A Job with no `completions` starts nothing more once one pod has succeeded.
    if (job.has_failed || (job.has_success && workload.submit->completions == 0)) job.owed = 0;
    for (; job.owed > 0; --job.owed) Create(workload);
    on_change(*workload.submit);
  });
}

}  // namespace ykchaos
