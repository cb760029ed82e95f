#include "core/scheduler/lifecycle.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/gangs.h"
#include "core/scheduler/placement_rules.h"
#include "core/scheduler/queue_tree.h"
#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {
namespace {

constexpr Duration kCompletingTimeout = 30s;

bool IsActive(const Application& app) { return app.state == AppState::kRunning || app.starting; }

void CountAsActive(const Application& app, int change) {
  if (change < 0 && Planted(Bug::kApplicationSlotLeaks)) return;
  for (Queue* queue = app.leaf; queue != nullptr; queue = queue->parent) queue->active_applications += change;
}

// YuniKorn overlooks a member that is between its ask and its allocation.
bool IsIdle(const Core& core, const Application& app) {
  if (!app.pending.empty() || app.real_count > 0) return false;
  return !core.fixes.Has(Fix::kKeepAppDuringSwap) || app.gang == nullptr ||
         std::ranges::none_of(app.asks, [&](AskId id) { return core.asks[id].state == AskState::kSwapping; });
}

void BeginOrFinishCompleting(Core& core, Application& app) {
  if (app.state == AppState::kAccepted || app.state == AppState::kRunning) {
    Enter(core, app, AppState::kCompleting);
  } else if (app.state == AppState::kCompleting) {
    Enter(core, app, AppState::kCompleted);
  }
}

void AfterLastPlaceholder(Core& core, Application& app) {
  app.placeholders_expire_at = kNever;
  if (app.state == AppState::kFailing) {
    Enter(core, app, AppState::kFailed);
  } else if (app.state == AppState::kResuming) {
    Advance(core, app);
  } else if (IsIdle(core, app)) {
    BeginOrFinishCompleting(core, app);
  }
}

}  // namespace

void AdmitApplication(Core& core, const AppRequest& request) {
  Queue* leaf = core.FindApp(request.id) == nullptr ? PlaceApplication(core, request) : nullptr;
  if (leaf == nullptr || !GangCanRunIn(request, *leaf)) {
    core.Note(Probe::kApplicationRejected);
    core.journal.AppEntered(request.id, AppState::kRejected);
    core.shim.AppChanged(request.id, AppState::kRejected);
    RequestQueueCleanup(core);
    return;
  }
  auto app = std::make_unique<Application>();
  static_cast<AppRequest&>(*app) = request;
  app->leaf = leaf;
  app->submitted = core.now;
  if (request.gang != nullptr) {
    app->placeholder_timeout = std::max<Duration>(request.gang->Timeout() - (core.now - request.created), 1ms);
  }
  leaf->applications.push_back(app.get());
  core.apps.Ensure(request.id) = std::move(app);
  core.journal.AppPlaced(request.id, leaf->path, !std::exchange(leaf->has_had_application, true) && leaf->IsDynamic());
  core.shim.AppAccepted(request.id);
}

void RetireApplication(Core& core, Application& app) {
  for (const AskId id : app.asks) {
    Ask& ask = core.asks[id];
    if (ask.state == AskState::kPending) RemovePending(core, ask, AskState::kAbsent);
    if (ask.state == AskState::kBooked) {
      Unbook(core, ask, AskState::kAbsent);
      if (app.state == AppState::kCompleted) Leak(core, ask);
    }
    Forget(core, ask);
  }
  if (IsActive(app)) CountAsActive(app, -1);
  std::erase(app.leaf->applications, &app);
  if (app.leaf->IsDynamic() || app.leaf->draining) RequestQueueCleanup(core);
  core.apps[app.id].reset();
}

void Enter(Core& core, Application& app, AppState state) {
  const bool was_active = IsActive(app);
  app.state = state;
  if (state == AppState::kRunning) app.starting = false;
  if (IsActive(app) != was_active) CountAsActive(app, was_active ? -1 : 1);
  app.completes_at = state == AppState::kCompleting ? core.now + kCompletingTimeout : kNever;
  if (state == AppState::kCompleting) core.timers.insert({app.completes_at, Timer::Kind::kComplete, app.id});
  if (state == AppState::kCompleted || state == AppState::kFailed) core.finished.push_back(app.id);
  core.journal.AppEntered(app.id, state);
  core.shim.AppChanged(app.id, state);
}

void Advance(Core& core, Application& app) {
  if (app.state == AppState::kNew || app.state == AppState::kResuming) {
    Enter(core, app, AppState::kAccepted);
  } else if (app.state == AppState::kAccepted || app.state == AppState::kCompleting) {
    Enter(core, app, AppState::kRunning);
  }
}

void CompleteIfIdle(Core& core, Application& app) {
  if (IsIdle(core, app) && app.placeholders.empty() && app.state != AppState::kCompleting)
    BeginOrFinishCompleting(core, app);
}

void FinishCompleting(Core& core, Application& app) {
  if (app.placeholders.empty()) {
    Enter(core, app, AppState::kCompleted);
  } else {
    ReleaseUnusedPlaceholders(core, app);
  }
}

void NoteStarting(Application& app) {
  if (app.state != AppState::kAccepted || app.starting) return;
  app.starting = true;
  CountAsActive(app, 1);
}

void Allocate(Core& core, Ask& ask, NodeId node, Arrival arrival) {
  Application& app = core.AppOf(ask);
  const bool is_first_of_its_kind = ask.placeholder ? app.placeholders.empty() : app.real_count == 0;
  Book(core, ask, node, arrival == Arrival::kRecovered);
  if (ask.placeholder) {
    StartPlaceholderTimer(core, app, is_first_of_its_kind);
    if (app.placeholder_total.SameAmounts(GangTotal(app))) Advance(core, app);
    if (arrival == Arrival::kRecovered && core.fixes.Has(Fix::kCountRecoveredGangs)) NoteStarting(app);
  } else if (arrival != Arrival::kReplacement || !is_first_of_its_kind || app.state == AppState::kCompleting) {
    Advance(core, app);
  }
  core.shim.Allocated(ask.id, node);
}

void Deallocate(Core& core, Ask& ask, AskState next) {
  Application& app = core.AppOf(ask);
  Unbook(core, ask, next);
  if (ask.placeholder) {
    CountPlaceholder(app, ask, -1);
    if (app.placeholders.empty()) AfterLastPlaceholder(core, app);
  } else if (IsIdle(core, app)) {
    BeginOrFinishCompleting(core, app);
  }
}

}  // namespace ykchaos
