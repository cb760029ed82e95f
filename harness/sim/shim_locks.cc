// The locks that the shim holds while it waits for the API server, and who waits for them.
//
// 1. A bind holds its task's lock. The delete of a released pod, and the failing of pods, hold the application's.
// 2. A watch event for such a pod, or for a node that adopts it, waits for that lock, and meanwhile holds the lock of
//    the whole context.
// 3. That stops the other watch events, the dispatcher and the tick. So one slow call can stall the whole shim.
//
// Go: k8shim/pkg/cache/{application.go,context.go,placeholder_manager.go,task.go}
#include <algorithm>
#include <utility>

#include "core/base/errors.h"
#include "harness/sim/shim.h"

namespace ykchaos {

// Go: Context.UpdatePod, Context.updateNode (context.go)
void Shim::TakeWatchEvent(PodId pod, const Action& handler) {
  if (watch_backlog_.empty() && !IsLocked(pod)) {
    handler();
    return;
  }
  NoteStall();
  watch_backlog_.emplace_back(pod, handler);
}

// For a handler that meets a locked pod halfway. The rest of it stays ahead of all later events.
void Shim::SuspendWatchEvent(PodId locked, const Action& rest) {
  NoteStall();
  watch_backlog_.emplace_front(locked, rest);
}

bool Shim::IsLocked(PodId pod) const {
  return IsBinding(pod) || (pod && locked_app_ && run_.roster().AppOf(pod) == locked_app_);
}

// Must run as a handler of the dispatcher, which it blocks until UnlockApp. `app` is unset for a foreign victim.
// Go: Application.handle (application.go)
void Shim::LockApp(AppId app) {
  dispatcher_.Block();
  locked_app_ = app;
  if (StallsTick()) NoteStall();
}

void Shim::UnlockApp() {
  locked_app_ = {};
  dispatcher_.Unblock();
  AfterUnlock();
}

// The tick takes the lock of each application that may have tasks to submit.
bool Shim::StallsTick() const { return locked_app_ && apps_[locked_app_].phase == Phase::kRunning; }

void Shim::NoteStall() { stalled_since_ = std::min(stalled_since_, run_.now()); }

void Shim::AfterUnlock() {
  if (clearing_behind_bind_ && !IsBinding(clearing_behind_bind_))
    DeleteToClearAway(std::exchange(clearing_behind_bind_, {}));
  while (!watch_backlog_.empty() && !IsLocked(watch_backlog_.front().first)) {
    const Action handler = watch_backlog_.front().second;
    watch_backlog_.pop_front();
    handler();
  }
  dispatcher_.Resume();
  if (!watch_backlog_.empty() || StallsTick() || stalled_since_ == kNever) return;
  // The pause between ticks counts from the end of the last one, so a tick that had to wait moves all later ones.
  if (ticks_.AtOrAfter(std::exchange(stalled_since_, kNever)) > run_.now()) return;
  ticks_.first = run_.now() + 1ms;
  next_tick_ = kNever;
  if (!apps_wanting_tick_.empty()) WantTick(apps_wanting_tick_.front());
}

// One lock guards the creates and the clearing away of all gangs' placeholders. `job` must end with a call of
// UnlockPlaceholders.
// Go: PlaceholderManager.createAppPlaceholders, PlaceholderManager.cleanUp (placeholder_manager.go)
void Shim::WithPlaceholdersLocked(const Action& job) {
  placeholder_jobs_.push_back(job);
  if (placeholder_jobs_.size() == 1) job();
}

void Shim::UnlockPlaceholders() {
  YKCHAOS_CHECK(!placeholder_jobs_.empty());
  // The next job starts from the event loop, or a long queue of jobs with nothing to do would use up the stack.
  run_.loop.After(
      0s,
      [this] {
        placeholder_jobs_.pop_front();
        if (!placeholder_jobs_.empty()) Action(placeholder_jobs_.front())();
      },
      Owner::kScheduler);
}

}  // namespace ykchaos
