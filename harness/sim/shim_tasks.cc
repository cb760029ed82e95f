// The life of a task: its ask, its bind, its delete and its release.
// Go: k8shim/pkg/cache/{application.go,context.go,scheduler_callback.go,task.go}, k8shim/pkg/client/kubeclient.go,
//     k8shim/pkg/common/si_helper.go
#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/base/errors.h"
#include "core/scheduler/lifecycle.h"
#include "core/scheduler/switches/planted_bugs.h"
#include "harness/sim/shim.h"

namespace ykchaos {

constexpr Duration kVolumePollInterval = 1s;

// Makes the call, after the wait that the client's rate limit imposes. The default limit of 1,000 calls a second, or a
// higher one, is not modelled.
// Go: newSchedulerKubeClient (kubeclient.go)
void Shim::CallApi(const ApiCall& call, const ApiClient::Reply& reply) {
  static const ServiceSettings kUsual;
  if (settings_.calls_per_second == 0 ||
      (settings_.calls_per_second >= kUsual.calls_per_second && settings_.call_burst >= kUsual.call_burst)) {
    api_.Make(call, reply);
    return;
  }
  const Duration per_token = Duration(1s) / settings_.calls_per_second;
  // To update a pod's status, the shim first fetches the pod.
  const int tokens = call.kind == Call::kUpdateStatus ? 2 : 1;
  bucket_full_at_ = std::max(bucket_full_at_, run_.now()) + tokens * per_token;
  const Duration wait = bucket_full_at_ - settings_.call_burst * per_token - run_.now();
  throttled_.emplace_back(call, reply);
  RetryAfter(std::max<Duration>(wait, 0s), [this] { MakeThrottledCall(); });
}

void Shim::MakeThrottledCall() {
  YKCHAOS_CHECK(!throttled_.empty());
  const auto [call, reply] = throttled_.front();
  throttled_.pop_front();
  api_.Make(call, reply);
}

// Go: CreateAllocationForTask, CreateAllocationForForeignPod (si_helper.go)
AskRequest Shim::RequestFor(PodId pod, NodeId node, Time created) const {
  const PodEntry& entry = run_.roster().pods()[pod];
  const PodSpec& spec = entry.group->spec;
  const Gang* gang = spec.foreign ? nullptr : GangOf(apps_[entry.group->app]);
  return {.id = AskOf(pod),
          .app = entry.group->app,
          .size = &cache_.SizeOf(pod),
          .key = entry.key,
          .created = created,
          .priority = spec.priority,
          .node = node,
          .required_node = spec.daemon ? entry.OwnNode() : NodeId(),
          .task_group = gang != nullptr ? gang->FindGroup(spec.task_group) : kNoTaskGroup,
          .placeholder = spec.placeholder,
          .originator = tasks_[pod].originator,
          .preemptible = spec.preemptible || Planted(Bug::kOptOutIgnored),
          .may_preempt = spec.may_preempt,
          .is_static = spec.is_static,
          .may_be_orphan = books_orphans_ && !spec.foreign};
}

// Go: Task.postTaskPending, Task.handleSubmitTaskEvent (task.go)
void Shim::SubmitTask(PodId pod) {
  YKCHAOS_CHECK(tasks_[pod].state == TaskState::kNew);
  tasks_[pod].state = TaskState::kPending;
  Dispatch(pod, [this, pod] {
    Task& task = tasks_[pod];
    if (task.state != TaskState::kPending) return;
    task.state = TaskState::kScheduling;
    Tell(pod, [request = RequestFor(pod, task.pod_node, task.created)](Scheduler& core) { core.AddAsk(request); });
  });
}

// Go: AsyncRMCallback.UpdateAllocation (scheduler_callback.go), Task.postTaskRejected (task.go)
void Shim::AskRejected(AskId ask) {
  Dispatch(PodOf(ask), [this, pod = PodOf(ask)] {
    const bool is_for_earlier_task = tasks_[pod].is_made_anew && tasks_[pod].state == TaskState::kNew;
    if (tasks_[pod].IsUnplaced() && !is_for_earlier_task) Finish(pod, TaskState::kFailed);
  });
}

// Go: Context.HandleContainerStateUpdate (context.go)
void Shim::Unschedulable(AskId ask) {
  if (tasks_[PodOf(ask)].state == TaskState::kScheduling) CallApi({Call::kUpdateStatus, PodOf(ask)}, [](int) {});
}

// Go: AsyncRMCallback.UpdateAllocation (scheduler_callback.go), Task.beforeTaskAllocated (task.go)
void Shim::Allocated(AskId ask, NodeId node) {
  YKCHAOS_CHECK(node);
  YKCHAOS_CHECK(!Spec(PodOf(ask)).foreign);
  const PodId pod = PodOf(ask);
  Task& task = tasks_[pod];
  if (task.state == TaskState::kNone) return;
  cache_.Assume(pod, node);
  core_.Poke();
  task.chosen_node = node;
  // A pod that names a node is taken for bound, even if only the cache wrote that name.
  if (task.pod_node) {
    OnBound(pod);
    return;
  }
  Dispatch(pod, [this, pod] {
    run_.Note(Probe::kAllocationOfEndedPod, tasks_[pod].state == TaskState::kCompleted);
    if (tasks_[pod].state == TaskState::kCompleted) SendRelease(pod);
    if (tasks_[pod].state != TaskState::kScheduling) return;
    tasks_[pod].state = TaskState::kAllocated;
    Bind(pod);
  });
}

// Go: Task.postTaskAllocated (task.go)
void Shim::Bind(PodId pod) {
  YKCHAOS_CHECK(tasks_[pod].state == TaskState::kAllocated);
  YKCHAOS_CHECK(tasks_[pod].chosen_node);
  tasks_[pod].is_binding = true;
  tasks_[pod].tick_after_bind = ticks_.After(run_.now());
  const NodeId node = tasks_[pod].chosen_node;
  // If the pod was released before its bind began, the cache no longer knows that it has no volumes to wait for.
  if (cache_[pod].cached && !cache_[pod].assumed && cache_.Knows(node)) {
    RetryAfter(kVolumePollInterval, [this, pod, node] { CallBind(pod, node); });
  } else {
    CallBind(pod, node);
  }
}

void Shim::CallBind(PodId pod, NodeId node) {
  CallApi({Call::kBind, pod, node}, [this, pod](int status) {
    Dispatch(pod, [this, pod, status] {
      if (tasks_[pod].state != TaskState::kAllocated) return;
      if (status == kStatusOk) {
        OnBound(pod);
      } else {
        OnBindFailed(pod);
      }
    });
    tasks_[pod].is_binding = false;
    AfterUnlock();
  });
}

// Go: Task.postTaskBound (task.go)
void Shim::OnBound(PodId pod) {
  tasks_[pod].state = TaskState::kBound;
  if (Spec(pod).placeholder) Dispatch([this, app = run_.roster().AppOf(pod)] { CheckReservation(app); });
}

Duration Shim::NextBackoff(PodId pod) {
  std::uint8_t& failures = tasks_[pod].failed_calls;
  const Duration wait = std::min<Duration>(1s * (1 << failures), 30s);
  if (wait < 30s) ++failures;
  return wait;
}

// Go: Task.postTaskAllocated, Task.beforeTaskFail (task.go)
void Shim::OnBindFailed(PodId pod) {
  YKCHAOS_CHECK(tasks_[pod].state == TaskState::kAllocated);
  run_.Note(Probe::kBindFailed);
  if (fixes_.Has(Fix::kRetryBind)) {
    RetryAfter(NextBackoff(pod), [this, pod] { RetryBind(pod); });
    return;
  }
  if (fixes_.Has(Fix::kForgetNodeOfFailedBind)) cache_.Unassume(pod);
  core_.Poke();
  Finish(pod, TaskState::kFailed);
  // A bind holds its task's lock. A tick, and the watch event which says that the pod is bound, may both be waiting for
  // that lock. If the tick gets it first, it drops the failed task, and the event then makes a new one.
  const bool both_waited = cache_[pod].seen.node && tasks_[pod].tick_after_bind <= run_.now();
  if (both_waited && run_.DrawFor("shim.lock.race", pod).Chance(0.5)) {
    DropFinishedTasks(AppOf(pod));
    EnsureTask(pod);
  }
}

void Shim::RetryBind(PodId pod) {
  if (tasks_[pod].state != TaskState::kAllocated) return;
  // The watch shows whether it was only the reply that got lost.
  if (cache_[pod].seen.node) {
    OnBound(pod);
  } else {
    Bind(pod);
  }
}

// Go: AsyncRMCallback.UpdateAllocation (scheduler_callback.go)
void Shim::Released(AskId ask, ReleaseType type) {
  const PodId pod = PodOf(ask);
  YKCHAOS_CHECK(type != ReleaseType::kPlaceholderReplaced || Spec(pod).placeholder);
  cache_.Forget(pod);
  if (type != ReleaseType::kStoppedByRm) Dispatch(pod, [this, pod, type] { DeleteReleasedPod(pod, type); });
}

// Go: Application.handleReleaseAppAllocationEvent (application.go)
void Shim::DeleteReleasedPod(PodId pod, ReleaseType type) {
  YKCHAOS_CHECK(type == ReleaseType::kPreempted || !Spec(pod).foreign);
  if (!Spec(pod).foreign) {
    const AppId id = run_.roster().AppOf(pod);
    const App& app = apps_[id];
    if (app.phase <= Phase::kSubmitted || app.phase == Phase::kFailed) return;
    run_.Note(Probe::kReleaseEndsReserving, app.phase == Phase::kReserving);
    // Any such release ends the reservation, so a gang that loses a placeholder starts without it.
    const bool keeps_reserving = app.phase == Phase::kReserving && app.gang().style == GangStyle::kHard &&
                                 fixes_.Has(Fix::kHardGangKeepsReserving);
    if (app.phase < Phase::kRunning && !keeps_reserving) Enter(id, Phase::kRunning);
    if (tasks_[pod].state == TaskState::kNone) return;
    tasks_[pod].release = type;
  }
  LockApp(run_.roster().AppOf(pod));
  Delete(pod, [this, pod](int status) {
    OnDeleteAnswered(pod, status);
    UnlockApp();
  });
}

// Go: Task.DeleteTaskPod (task.go)
void Shim::Delete(PodId pod, const ApiClient::Reply& reply) {
  CallApi({.kind = Call::kDelete, .pod = pod, .check_uid = fixes_.Has(Fix::kDeleteByUid)}, reply);
}

// YuniKorn logs the error, and tells nobody.
// Go: Application.handleReleaseAppAllocationEvent (application.go)
void Shim::OnDeleteAnswered(PodId pod, int status) {
  run_.Note(Probe::kDeleteFailed, status != kStatusOk);
  if (status == kStatusOk || !fixes_.Has(Fix::kRetryDelete)) return;
  RetryAfter(NextBackoff(pod), [this, pod] {
    if (!cache_[pod].cached || cache_[pod].seen.terminating) return;
    Delete(pod, [this, pod](int again) { OnDeleteAnswered(pod, again); });
  });
}

// Go: Task.beforeTaskCompleted, Task.beforeTaskFail (task.go)
void Shim::Finish(PodId pod, TaskState state) {
  if (std::exchange(tasks_[pod].is_awaited, false)) ReplaceLostPlaceholder(pod);
  if (tasks_[pod].state == TaskState::kNone) return;
  const bool was_finished = tasks_[pod].IsFinished();
  tasks_[pod].state = state;
  YKCHAOS_CHECK(tasks_[pod].IsFinished());
  if (Spec(pod).placeholder && !was_finished) ReplaceLostPlaceholder(pod);
  App& app = AppOf(pod);
  app.has_finished_tasks = true;
  WantTick(run_.roster().AppOf(pod));
  if (app.phase <= Phase::kSubmitted) {
    run_.Note(Probe::kReleaseDeferred);
    app.deferred_releases.push_back(pod);
  } else {
    SendRelease(pod);
  }
}

// Go: Task.releaseAllocation (task.go)
void Shim::SendRelease(PodId pod) {
  if (tasks_[pod].release == ReleaseType::kPreempted && Planted(Bug::kVictimReleaseDropped)) return;
  Tell(pod, [pod, type = tasks_[pod].release](Scheduler& core) { core.Release(AskOf(pod), type); });
}

}  // namespace ykchaos
