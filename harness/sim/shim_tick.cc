// The shim's applications, and the tick that moves them on.
// Go: k8shim/pkg/cache/{application.go,context.go,scheduler_callback.go}, k8shim/pkg/shim/scheduler.go
#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/errors.h"
#include "core/scheduler/lifecycle.h"
#include "core/scheduler/switches/planted_bugs.h"
#include "harness/sim/shim.h"
#include "harness/stage/call_points.h"

namespace ykchaos {

// Go: KubernetesShim.doScheduling (scheduler.go)
void Shim::StartTicking(Time first_tick) {
  // A run begins just after a tick. `first_tick` assumes the default interval of 1 s, so it is moved for any other.
  // After a restart the first tick comes at once.
  const Duration interval = settings_.scheduling_interval;
  if (run_.now() == 0s) first_tick = std::max<Time>(first_tick + interval - 1s, 1ms);
  ticks_ = {first_tick, interval + draws_.At("shim.tick.period").Between(100us, 1500us)};
  if (!apps_wanting_tick_.empty()) WantTick(apps_wanting_tick_.front());
}

void Shim::WantTick(AppId app) {
  if (!std::exchange(apps_[app].wants_tick, true)) apps_wanting_tick_.push_back(app);
  if (ticks_.first == kNever || next_tick_ != kNever) return;
  next_tick_ = ticks_.After(run_.now());
  run_.loop.At(next_tick_, [this] { Tick(); }, Owner::kScheduler);
}

// Whether some pod that already has a node has yet to be sent to the core, and will be.
bool Shim::IsRecovering() const {
  return std::ranges::any_of(apps_, [&](const App& app) {
    const bool is_on_its_way = app.phase == Phase::kNew || app.phase == Phase::kSubmitted ||
                               app.phase == Phase::kAccepted || app.phase == Phase::kRunning;
    return std::ranges::any_of(app.new_tasks, [&](PodId pod) {
      return tasks_[pod].state == TaskState::kNew && tasks_[pod].pod_node &&
             (is_on_its_way || (app.phase == Phase::kReserving && Spec(pod).placeholder));
    });
  });
}

// Go: KubernetesShim.schedule (scheduler.go)
void Shim::Tick() {
  // AfterUnlock moves a tick that has to wait.
  if (run_.now() != next_tick_ || !watch_backlog_.empty()) return;
  const auto turn_of = [&](AppId app) {
    return draws_.At("shim.app.order", HashName(run_.roster().Name(app)), run_.now().count()).bits();
  };
  std::vector<AppId> order = std::exchange(apps_wanting_tick_, {});
  std::ranges::sort(order, {}, turn_of);
  if (StallsTick()) {
    const auto held = std::ranges::lower_bound(order, turn_of(locked_app_), {}, turn_of);
    apps_wanting_tick_.assign(held, order.end());
    order.erase(held, order.end());
    // The application may have come to run only since it was locked.
    NoteStall();
  } else {
    next_tick_ = kNever;
  }
  const bool recovered_only = fixes_.Has(Fix::kRecoverBeforeScheduling) && IsRecovering();
  for (const AppId app : order) {
    YKCHAOS_CHECK(apps_[app].wants_tick);
    apps_[app].wants_tick = false;
    TickApp(app, recovered_only);
  }
}

// A placeholder names no user, so an application that has nothing else left at a restart becomes nobody's.
const Submitter& Shim::SubmitterOf(const App& app) {
  const Submitter& owner = app.first->submitter;
  if (!app.first->placeholder || fixes_.Has(Fix::kPlaceholdersCarryUser)) return owner;
  return nameless_submitters_.emplace_back(
      Submitter{.name_space = owner.name_space, .parent_queue = owner.parent_queue, .quota = owner.quota});
}

// Go: Application.Schedule, Application.handleSubmitApplicationEvent, Application.postAppAccepted (application.go)
void Shim::TickApp(AppId id, bool recovered_only) {
  App& app = apps_[id];
  ClearAwayLatePlaceholders(id);
  switch (app.phase) {
    case Phase::kNew: {
      app.phase = Phase::kSubmitted;
      const PodSpec& first = *app.first;
      run_.Note(Probe::kGangRecovered, app.recovered && GangOf(app) != nullptr);
      // YuniKorn looks only at the first pod that it sees, which may be one that waits.
      const bool recovered =
          app.recovered || (fixes_.Has(Fix::kAdmitRunningApps) && std::ranges::any_of(app.tasks, [&](PodId pod) {
                              return static_cast<bool>(tasks_[pod].pod_node);
                            }));
      const AppRequest request = {id,           recovered,         HashName(first.app), app.created,
                                  &first.queue, &SubmitterOf(app), GangOf(app),         KnowsItHasStarted(app)};
      Tell([request](Scheduler& core) { core.AddApplication(request); });
      break;
    }
    case Phase::kAccepted:
      Dispatch([this, id, reserve = NeedsReservation(app)] {
        if (apps_[id].phase != Phase::kAccepted) return;
        Enter(id, reserve ? Phase::kReserving : Phase::kRunning);
        if (reserve) BeginReserving(id);
      });
      break;
    case Phase::kReserving:
    case Phase::kRunning:
      SubmitNewTasks(id, app.phase == Phase::kReserving, recovered_only);
      DropFinishedTasks(app);
      break;
    case Phase::kFailing:
    case Phase::kFailed:
      if (app.phase == Phase::kFailed &&
          std::ranges::all_of(app.tasks, [&](PodId pod) { return tasks_[pod].IsFinished(); })) {
        if (app.is_failed_by_shim) Tell([id](Scheduler& core) { core.RemoveApplication(id); });
        DropApp(id);
      } else if (fixes_.Has(Fix::kFailLatePods)) {
        Dispatch([this, id] { FailWaitingPods(id, false); });
      }
      break;
    default:
      break;
  }
}

// Go: Application.scheduleTasks (application.go)
void Shim::SubmitNewTasks(AppId id, bool placeholders, bool recovered_only) {
  std::vector<PodId>& fresh = apps_[id].new_tasks;
  std::erase_if(fresh, [&](PodId pod) { return tasks_[pod].state != TaskState::kNew; });
  std::ranges::sort(fresh, {}, [&](PodId pod) {
    return std::pair(tasks_[pod].created, draws_.At("shim.task.tie", run_.roster().pods()[pod].key).bits());
  });
  for (const PodId pod : fresh) {
    if (Spec(pod).placeholder != placeholders) continue;
    if (recovered_only && !tasks_[pod].pod_node) {
      WantTick(id);
    } else {
      SubmitTask(pod);
    }
  }
}

// Go: Application.removeCompletedTasks (application.go)
void Shim::DropFinishedTasks(App& app) {
  if (!std::exchange(app.has_finished_tasks, false)) return;
  std::erase_if(app.tasks, [&](PodId pod) {
    if (tasks_[pod].IsFinished()) tasks_[pod] = {};
    return tasks_[pod].state == TaskState::kNone;
  });
  std::erase_if(app.new_tasks, [&](PodId pod) { return tasks_[pod].state != TaskState::kNew; });
}

// Go: Application.handle (application.go)
void Shim::Enter(AppId id, Phase phase) {
  YKCHAOS_CHECK(apps_[id].phase != Phase::kAbsent);
  YKCHAOS_CHECK(apps_[id].phase != Phase::kFailed);
  apps_[id].phase = phase;
  WantTick(id);
}

// Go: AsyncRMCallback.UpdateApplication (scheduler_callback.go), Application.flushReleaseableTasks (application.go)
void Shim::AppAccepted(AppId id) {
  Dispatch([this, id] {
    App& app = apps_[id];
    if (app.phase != Phase::kSubmitted) return;
    Enter(id, Phase::kAccepted);
    const std::vector<PodId> deferred = std::exchange(app.deferred_releases, {});
    if (!deferred.empty() && std::ranges::all_of(app.tasks, [&](PodId pod) { return tasks_[pod].IsFinished(); })) {
      Tell([id](Scheduler& core) { core.RemoveApplication(id); });
      DropApp(id);
      return;
    }
    for (const PodId pod : deferred) SendRelease(pod);
  });
}

// Go: AsyncRMCallback.UpdateApplication (scheduler_callback.go), Application.onResuming (application.go)
void Shim::AppChanged(AppId id, AppState state) {
  if (state == AppState::kCompleted) {
    DropApp(id);
  } else if (state == AppState::kResuming) {
    Dispatch([this, id] {
      // YuniKorn tells nobody if the shim had stopped reserving before the timeout came.
      if (apps_[id].phase == Phase::kReserving) {
        Enter(id, Phase::kResuming);
      } else if (!fixes_.Has(Fix::kTimeoutSparesRealAsks)) {
        return;
      }
      for (const PodId pod : apps_[id].tasks) {
        if (tasks_[pod].originator && !Planted(Bug::kFallbackNotTold)) run_.RecordPosted(Posted::kGangFellBack, pod);
      }
    });
  } else if (state == AppState::kFailing || state == AppState::kFailed) {
    Dispatch([this, id] { FailApp(id, FailReason::kGangTimeout); });
  } else if (state == AppState::kRejected) {
    Dispatch([this, id] {
      if (apps_[id].phase != Phase::kSubmitted) return;
      apps_[id].phase = Phase::kFailing;
      FailApp(id, FailReason::kApplicationRejected);
    });
  }
}

// The first call moves the application to Failing, and the second to Failed.
// Go: Application.handleFailApplicationEvent (application.go)
void Shim::FailApp(AppId id, FailReason reason) {
  App& app = apps_[id];
  if (app.phase == Phase::kAbsent || app.phase == Phase::kNew || app.phase == Phase::kFailed) return;
  Enter(id, app.phase == Phase::kFailing ? Phase::kFailed : Phase::kFailing);
  app.failure = reason;
  FailWaitingPods(id, true);
}

// Must run as a handler of the dispatcher, which it blocks until every pod's status has been updated.
// Go: Application.handleFailApplicationEvent (application.go)
void Shim::FailWaitingPods(AppId id, bool clears_placeholders) {
  YKCHAOS_CHECK(pods_to_fail_.empty());
  if (apps_[id].phase != Phase::kFailing && apps_[id].phase != Phase::kFailed) return;
  for (const PodId pod : apps_[id].tasks) {
    if (tasks_[pod].IsUnplaced()) pods_to_fail_.push_back(pod);
  }
  run_.Note(Probe::kWaitingPodsFailed, !pods_to_fail_.empty());
  std::ranges::reverse(pods_to_fail_);
  reason_to_fail_ = apps_[id].failure;
  LockApp(id);
  FailNextPod(clears_placeholders);
}

// Go: failTaskPodWithReasonAndMsg (application.go)
void Shim::FailNextPod(bool clears_placeholders) {
  if (pods_to_fail_.empty()) {
    // That needs the application's lock, so placeholders that still wait are failed before they are deleted.
    if (clears_placeholders) ClearAwayPlaceholders(locked_app_);
    UnlockApp();
    return;
  }
  const PodId pod = pods_to_fail_.back();
  pods_to_fail_.pop_back();
  CallApi({.kind = Call::kUpdateStatus, .pod = pod, .failure = reason_to_fail_},
          [this, pod, clears_placeholders](int status) {
            run_.RecordPosted(Posted::kApplicationFailed, pod);
            if (status == kOutageStatus) WantTick(run_.roster().AppOf(pod));
            FailNextPod(clears_placeholders);
          });
}

// Forgets the application and all its tasks, even those whose pods still exist.
// Go: Context.RemoveApplication (context.go)
void Shim::DropApp(AppId id) {
  const App dropped = std::exchange(apps_[id], {.wants_tick = apps_[id].wants_tick});
  for (const PodId pod : dropped.tasks) {
    run_.Note(Probe::kApplicationDroppedWithPods, cache_[pod].cached);
    tasks_[pod] = {};
  }
  if (!fixes_.Has(Fix::kKeepTasksOfCompletedApp)) return;
  for (const PodId pod : dropped.tasks) {
    if (!cache_[pod].cached) continue;
    EnsureTask(pod);
    tasks_[pod].is_made_anew = true;
  }
}

}  // namespace ykchaos
