// The shim's side of a gang: it creates the placeholders, holds the members back, and clears up.
// Go: k8shim/pkg/cache/{application.go,placeholder_manager.go}
#include <algorithm>
#include <utility>

#include "core/base/errors.h"
#include "core/scheduler/lifecycle.h"
#include "core/scheduler/switches/planted_bugs.h"
#include "harness/sim/shim.h"

namespace ykchaos {

// After a restart every task is New again, those of running members too.
bool Shim::KnowsItHasStarted(const App& app) const {
  return GangOf(app) != nullptr && fixes_.Has(Fix::kKeepStartedGang) &&
         std::ranges::any_of(app.tasks, [&](PodId pod) { return !Spec(pod).placeholder && tasks_[pod].pod_node; });
}

// Go: Application.skipReservationStage (application.go)
bool Shim::NeedsReservation(const App& app) const {
  // YuniKorn takes any member whose task is not New as a sign that the gang has started, even a member that was deleted
  // before it was placed.
  const bool knows_ended = fixes_.Has(Fix::kReserveDespiteEndedMember);
  return GangOf(app) != nullptr && !KnowsItHasStarted(app) && std::ranges::none_of(app.tasks, [&](PodId pod) {
           const Task& task = tasks_[pod];
           if (Spec(pod).placeholder || (knows_ended && task.IsFinished() && !task.pod_node)) return false;
           return task.state != TaskState::kNew;
         });
}

// Go: Application.onReserving (application.go)
void Shim::BeginReserving(AppId id) {
  YKCHAOS_CHECK(apps_[id].phase == Phase::kReserving);
  CountPlaceholdersDue(apps_[id]);
  WithPlaceholdersLocked([this, id] {
    // It counts once it has the lock. By then a member may have replaced a placeholder that was there before a restart.
    if (!apps_[id].placeholders_due.empty()) CountPlaceholdersDue(apps_[id]);
    CreateNextPlaceholder(id);
  });
}

// Go: PlaceholderManager.createAppPlaceholders (placeholder_manager.go)
void Shim::CountPlaceholdersDue(App& app) {
  app.placeholders_due.clear();
  for (const TaskGroup& group : app.gang().groups) {
    const auto existing = std::ranges::count_if(app.tasks, [&](PodId pod) {
      return Spec(pod).placeholder && Spec(pod).task_group == group.name && !tasks_[pod].IsFinished();
    });
    app.placeholders_due.push_back(group.min_member - static_cast<int>(existing));
  }
}

void Shim::CreateNextPlaceholder(AppId id) {
  App& app = apps_[id];
  const auto due = std::ranges::find_if(app.placeholders_due, [](int count) { return count > 0; });
  if (due == app.placeholders_due.end() || (minds_late_placeholders_ && app.phase != Phase::kReserving)) {
    UnlockPlaceholders();
    return;
  }
  const Gang& gang = app.gang();
  if (gang.timeout && run_.now() > app.created + *gang.timeout && fixes_.Has(Fix::kSkipExpiredPlaceholders)) {
    UnlockPlaceholders();
    GiveUpReserving(id, gang.style == GangStyle::kHard);
    return;
  }
  --*due;
  const auto group = static_cast<std::size_t>(due - app.placeholders_due.begin());
  const PodId pod = run_.roster().MintPlaceholder(app.first->app, gang.groups[group].name, app.first_pod);
  tasks_.Ensure(pod).is_awaited = true;
  CallApi({Call::kCreate, pod}, [this, id](int status) {
    if (status == kStatusOk) {
      CreateNextPlaceholder(id);
    } else {
      UnlockPlaceholders();
      OnCreateFailed(id);
    }
  });
}

// YuniKorn creates each placeholder once, and then waits for it even if it has gone.
void Shim::ReplaceLostPlaceholder(PodId placeholder) {
  App& app = AppOf(placeholder);
  if (!fixes_.Has(Fix::kReplaceLostPlaceholder) || app.phase != Phase::kReserving || app.placeholders_due.empty())
    return;
  ++app.placeholders_due[app.gang().FindGroup(Spec(placeholder).task_group)];
  WithPlaceholdersLocked([this, id = run_.roster().AppOf(placeholder)] { CreateNextPlaceholder(id); });
}

// YuniKorn gives up the gang in either style, and runs its members as plain pods.
// Go: Application.onReserving (application.go)
void Shim::OnCreateFailed(AppId id) {
  run_.Note(Probe::kCreateFailed);
  App& app = apps_[id];
  app.placeholders_due.clear();
  if (app.phase == Phase::kReserving && app.gang().style == GangStyle::kHard &&
      fixes_.Has(Fix::kRetryHardPlaceholderCreate)) {
    // It counts afresh, since the create may have been applied after all.
    RetryAfter(1s, [this, id] {
      if (apps_[id].phase == Phase::kReserving) BeginReserving(id);
    });
  } else {
    GiveUpReserving(id, false);
  }
}

void Shim::GiveUpReserving(AppId id, bool fail) {
  apps_[id].placeholders_due.clear();
  ClearAwayPlaceholders(id);
  const auto move_on = [this, id, fail] {
    if (apps_[id].phase != Phase::kReserving && apps_[id].phase != Phase::kResuming) return;
    if (!fail) {
      Enter(id, Phase::kRunning);
      return;
    }
    apps_[id].is_failed_by_shim = true;
    apps_[id].phase = Phase::kFailing;
    FailApp(id, FailReason::kGangTimeout);
  };
  WithPlaceholdersLocked([this, move_on] {
    Dispatch(move_on);
    UnlockPlaceholders();
  });
}

// Go: Application.onReservationStateChange (application.go)
void Shim::CheckReservation(AppId id) {
  const App& app = apps_[id];
  if (app.phase != Phase::kReserving) return;
  const bool is_whole = std::ranges::all_of(app.gang().groups, [&](const TaskGroup& group) {
    return std::ranges::count_if(app.tasks, [&](PodId pod) {
             return tasks_[pod].state == TaskState::kBound && Spec(pod).placeholder &&
                    Spec(pod).task_group == group.name;
           }) >= group.min_member - (Planted(Bug::kGangStartsOneShort) ? 1 : 0);
  });
  if (is_whole) Enter(id, Phase::kRunning);
}

// Go: Application.handleAppTaskCompletedEvent (application.go)
void Shim::CheckResumed(AppId id) {
  const App& app = apps_[id];
  if (app.phase == Phase::kResuming && std::ranges::all_of(app.tasks, [&](PodId pod) {
        return !Spec(pod).placeholder || tasks_[pod].state == TaskState::kCompleted;
      })) {
    Enter(id, Phase::kRunning);
  }
}

// Go: PlaceholderManager.cleanUp (placeholder_manager.go)
void Shim::ClearAwayPlaceholders(AppId id) {
  for (const PodId pod : apps_[id].tasks) {
    if (Spec(pod).placeholder) ClearAway(pod);
  }
}

// Unlike the delete of a released pod, this one is repeated.
// Go: PlaceholderManager.cleanUp, PlaceholderManager.cleanOrphanPlaceholders (placeholder_manager.go)
void Shim::ClearAway(PodId placeholder) {
  YKCHAOS_CHECK(Spec(placeholder).placeholder);
  tasks_[placeholder].being_cleared_away = true;
  WithPlaceholdersLocked([this, placeholder] { DeleteToClearAway(placeholder); });
}

// Reading the task's pod needs its lock, so a slow bind holds up the placeholders of all gangs.
void Shim::DeleteToClearAway(PodId placeholder) {
  if (IsBinding(placeholder)) {
    clearing_behind_bind_ = placeholder;
    return;
  }
  Delete(placeholder, [this, placeholder](int status) { OnClearedAway(placeholder, status); });
}

void Shim::OnClearedAway(PodId placeholder, int status) {
  UnlockPlaceholders();
  if (status == kStatusNotFound) {
    OnDeleteAnswered(placeholder, status);
  } else if (status != kStatusOk) {
    RetryAfter(5s, [this, placeholder] { ClearAway(placeholder); });
  }
}

// YuniKorn neither submits nor deletes a placeholder that it learns of once the reservation is over.
void Shim::ClearAwayLatePlaceholders(AppId id) {
  if (!minds_late_placeholders_ || apps_[id].phase <= Phase::kReserving) return;
  const bool is_running = apps_[id].phase == Phase::kRunning;
  for (const PodId pod : is_running ? apps_[id].new_tasks : apps_[id].tasks) {
    const Task& task = tasks_[pod];
    if (!Spec(pod).placeholder || task.IsFinished() || (is_running && task.state != TaskState::kNew)) continue;
    if (!task.being_cleared_away && task.release == ReleaseType::kStoppedByRm) ClearAway(pod);
    // Until it is gone it must be on the books.
    if (task.pod_node && is_running) SubmitTask(pod);
  }
  CheckResumed(id);
}

}  // namespace ykchaos
