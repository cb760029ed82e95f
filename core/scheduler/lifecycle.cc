// Go: core/pkg/scheduler/{context.go,partition.go},
//     core/pkg/scheduler/objects/{application.go,application_state.go,queue.go}
#include "core/scheduler/lifecycle.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/base/errors.h"
#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/gangs.h"
#include "core/scheduler/limits.h"
#include "core/scheduler/placement_rules.h"
#include "core/scheduler/queue_tree.h"
#include "core/scheduler/quota_preemption.h"
#include "core/scheduler/switches/planted_bugs.h"

namespace ykchaos {
namespace {

constexpr Duration kCompletingTimeout = 30s;

bool IsActive(const Application& app) { return app.state == AppState::kRunning || app.starting; }

// Go: Queue.incRunningApps, Queue.decRunningApps (queue.go)
void CountAsActive(const Application& app, int change) {
  YKCHAOS_CHECK(change > 0 || app.leaf->active_applications > 0);
  if (change < 0 && Planted(Bug::kApplicationSlotLeaks)) return;
  for (Queue* queue = app.leaf; queue != nullptr; queue = queue->parent) queue->active_applications += change;
}

// A member that waits for its placeholder to go is neither pending nor allocated, so YuniKorn overlooks it here.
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

// Go: Application.removeAllocationInternal (application.go)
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

// Each application sets them anew. A namespace that gives one of the two amounts takes the other away, even a
// template's. Go: PartitionContext.AddApplication (partition.go), Queue.SetResources, Queue.SetMaxRunningApps
// (queue.go)
void TakeNamespaceQuota(Queue& leaf, const NamespaceQuota& quota) {
  if (!leaf.IsDynamic() || leaf.path == kRecoveryQueue) return;
  if (quota.max_applications > 0) leaf.max_applications = quota.max_applications;
  if (!quota.SetsAmounts()) return;
  leaf.max = EffectiveLimit(quota.max);
  leaf.guaranteed = EffectiveLimit(quota.guaranteed);
}

// Null rejects the application.
Queue* QueueThatTakes(Core& core, const AppRequest& request) {
  if (request.recovered && request.gang != nullptr && Planted(Bug::kRecoveredGangRejected)) return nullptr;
  Queue* leaf = PlaceApplication(core, request);
  if (leaf != nullptr) TakeNamespaceQuota(*leaf, request.submitter->quota);
  // YuniKorn rejects even a running application if a rule fails, if it names a queue that cannot be made any more, or
  // if it is a gang that its queue could not take today.
  if (request.recovered && core.fixes.Has(Fix::kAdmitRunningApps)) return leaf != nullptr ? leaf : RecoveryQueue(core);
  if (leaf == nullptr || GangCanRunIn(request, *leaf)) return leaf;
  leaf->has_had_application = true;
  return nullptr;
}

}  // namespace

// Go: PartitionContext.AddApplication (partition.go), NewApplication (application.go)
void AdmitApplication(Core& core, const AppRequest& request) {
  Queue* leaf = core.FindApp(request.id) == nullptr ? QueueThatTakes(core, request) : nullptr;
  if (leaf == nullptr) {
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

// Go: PartitionContext.removeApplication, PartitionContext.moveTerminatedApp (partition.go)
void RetireApplication(Core& core, Application& app) {
  // YuniKorn takes an application that has ended by itself out of its queue. Whatever it still holds stays on its
  // nodes, and charged to its user.
  const bool has_ended = app.state == AppState::kCompleted || app.state == AppState::kFailed;
  if (!has_ended || core.fixes.Has(Fix::kRefundLimitsAtEnd))
    core.accounts.Refund(app, app.allocated + app.placeholder_total, true);
  for (const AskId id : app.asks) {
    Ask& ask = core.asks[id];
    if (ask.state == AskState::kPending) RemovePending(core, ask, AskState::kAbsent);
    if (ask.state == AskState::kBooked) {
      Unbook(core, ask, AskState::kAbsent);
      if (has_ended) Leak(core, ask);
    }
    Forget(core, ask);
  }
  YKCHAOS_CHECK(app.pending.empty());
  YKCHAOS_CHECK(app.reserving.empty());
  YKCHAOS_CHECK(!app.HasAllocations());
  // What is left was added by resizes of pods that had no allocation.
  for (Queue* queue = app.leaf; queue != nullptr; queue = queue->parent) queue->allocated -= app.allocated;
  if (IsActive(app)) CountAsActive(app, -1);
  std::erase(app.leaf->applications, &app);
  if (app.leaf->IsDynamic() || app.leaf->draining) RequestQueueCleanup(core);
  core.apps[app.id].reset();
}

// Go: callbacks (application_state.go), Application.OnStateChange (application.go)
void Enter(Core& core, Application& app, AppState state) {
  YKCHAOS_CHECK(app.state != state);
  YKCHAOS_CHECK(app.state != AppState::kCompleted);
  YKCHAOS_CHECK(app.state != AppState::kFailed);
  const bool was_active = IsActive(app);
  app.state = state;
  Unsettle(app);
  if (state == AppState::kRunning) app.starting = false;
  if (IsActive(app) != was_active) CountAsActive(app, was_active ? -1 : 1);
  app.completes_at = state == AppState::kCompleting ? core.now + kCompletingTimeout : kNever;
  if (state == AppState::kCompleting) core.timers.insert({app.completes_at, Timer::Kind::kComplete, app.id});
  if (state == AppState::kCompleted || state == AppState::kFailed) core.finished.push_back(app.id);
  core.journal.AppEntered(app.id, state);
  core.shim.AppChanged(app.id, state);
}

// Go: eventDesc (application_state.go)
void Advance(Core& core, Application& app) {
  if (app.state == AppState::kNew || app.state == AppState::kResuming) {
    Enter(core, app, AppState::kAccepted);
  } else if (app.state == AppState::kAccepted || app.state == AppState::kCompleting) {
    Enter(core, app, AppState::kRunning);
  }
}

// Go: Application.removeAsksInternal (application.go)
void CompleteIfIdle(Core& core, Application& app) {
  if (IsIdle(core, app) && app.placeholders.empty() && app.state != AppState::kCompleting)
    BeginOrFinishCompleting(core, app);
}

// Go: Application.timeoutStateTimer (application.go)
void FinishCompleting(Core& core, Application& app) {
  YKCHAOS_CHECK(app.state == AppState::kCompleting);
  if (app.placeholders.empty()) {
    Enter(core, app, AppState::kCompleted);
  } else {
    ReleaseUnusedPlaceholders(core, app);
  }
}

// Go: Queue.setAllocatingAccepted (queue.go)
void NoteStarting(Application& app) {
  if (app.state != AppState::kAccepted || app.starting) return;
  app.starting = true;
  Unsettle(app);
  CountAsActive(app, 1);
}

// Go: Application.addAllocationInternal (application.go), ClusterContext.notifyRMNewAllocation (context.go)
void Allocate(Core& core, Ask& ask, NodeId node, Arrival arrival) {
  YKCHAOS_CHECK(!ask.foreign());
  Application& app = core.AppOf(ask);
  const bool is_first_of_its_kind = ask.placeholder ? app.placeholders.empty() : app.real_count == 0;
  Book(core, ask, node, arrival == Arrival::kRecovered);
  core.accounts.Charge(app, *ask.size);
  if (ask.placeholder) {
    StartPlaceholderTimer(core, app, is_first_of_its_kind);
    if (app.placeholder_total.SameAmounts(GangTotal(app))) Advance(core, app);
    if (arrival == Arrival::kRecovered && core.fixes.Has(Fix::kCountRecoveredGangs)) NoteStarting(app);
  } else if (arrival != Arrival::kReplacement || !is_first_of_its_kind || app.state == AppState::kCompleting) {
    Advance(core, app);
  }
  core.shim.Allocated(ask.id, node);
}

// Go: Application.removeAllocationInternal (application.go)
void Deallocate(Core& core, Ask& ask, AskState next) {
  Application& app = core.AppOf(ask);
  Unbook(core, ask, next);
  RefundLimits(core, app, ask);
  // It may have lost its group, which the next cycle chooses anew.
  if (ask.placeholder || !app.HasAllocations()) Unsettle(app);
  ReviewQuotasOnPath(core, *app.leaf);
  if (ask.placeholder) {
    CountPlaceholder(app, ask, -1);
    if (app.placeholders.empty()) AfterLastPlaceholder(core, app);
  } else if (IsIdle(core, app)) {
    BeginOrFinishCompleting(core, app);
  }
}

}  // namespace ykchaos
