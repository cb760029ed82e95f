// Go: core/pkg/scheduler/{context.go,partition.go}
#include "core/scheduler/scheduler.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/errors.h"
#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/gangs.h"
#include "core/scheduler/lifecycle.h"
#include "core/scheduler/queue_tree.h"
#include "core/scheduler/quota_preemption.h"
#include "core/scheduler/resize.h"
#include "core/scheduler/unschedulable.h"

namespace ykchaos {

Scheduler::Scheduler(const CoreEnvironment& environment, const QueueConfig& config) : core_(environment) {
  ConfigurePartitions(config);
}

// Go: ClusterContext.processRMConfigUpdateEvent (context.go)
void Scheduler::Reconfigure(const QueueConfig& config) {
  ++core_.changes;
  ConfigurePartitions(config);
  AfterChange();
}

// Go: ClusterContext.updateSchedulerConfig (context.go)
void Scheduler::ConfigurePartitions(const QueueConfig& config) {
  ApplyConfig(core_, *config.DefaultPartition());
  // No pod ever comes to another partition, but YuniKorn has one set of limits for them all.
  if (core_.fixes.Has(Fix::kLimitsByPartition)) return;
  for (const PartitionConfig& later : config.PartitionsAfterDefault())
    core_.accounts.Configure(later.root, core_.draws.At("core.limits.order", core_.now.count()));
}

// Go: PartitionContext.updatePartitionResource (partition.go)
void Scheduler::ResizeRoot(const Resources& added, const Resources& removed) {
  Resources& max = core_.root().max;
  max += added;
  max -= removed;
  max.Prune();
}

// Only fixes keep pods booked on an absent node. Root's max then includes their size, so that they take no headroom
// away from the nodes that are present.
void Scheduler::FitRootToAbsentNode(NodeId id) {
  Node& node = core_.nodes[id];
  if (!node.present) ResizeRoot(node.allocated, std::exchange(node.capacity, node.allocated));
}

// Go: ClusterContext.addNode (context.go), PartitionContext.AddNode (partition.go)
void Scheduler::AddNode(NodeId id, const Resources& capacity) {
  ++core_.changes;
  Node& node = core_.nodes.Ensure(id);
  if (node.present) return;
  const Resources counted = node.capacity;
  node.present = true;
  node.capacity = capacity;
  node.capacity.Prune();
  node.available = node.capacity - node.allocated - node.occupied;
  ResizeRoot(node.capacity, counted);
  RefreshNode(core_, id);
}

// Go: ClusterContext.updateNode (context.go), Node.SetCapacity (node.go)
void Scheduler::SetCapacity(NodeId id, const Resources& capacity) {
  ++core_.changes;
  Node& node = core_.nodes.Ensure(id);
  if (!node.present) return;
  node.available += capacity - node.capacity;
  ResizeRoot(capacity, std::exchange(node.capacity, capacity));
  RefreshNode(core_, id);
  AfterChange();
}

// Go: ClusterContext.updateNode (context.go)
void Scheduler::SetSchedulable(NodeId id, bool schedulable) {
  ++core_.changes;
  Node& node = core_.nodes.Ensure(id);
  node.schedulable = schedulable && node.present;
  RefreshNode(core_, id);
}

// Go: PartitionContext.removeNode (partition.go)
void Scheduler::RemoveNode(NodeId id) {
  ++core_.changes;
  Node& node = core_.nodes.Ensure(id);
  if (!node.present) return;
  node.present = false;
  SetSchedulable(id, false);
  core_.Note(Probe::kNodeRemovedWithPods, !node.allocations.empty());
  core_.Note(Probe::kNodeRemovedWhileReserved, !node.reservations.empty());
  while (!node.reservations.empty()) Unreserve(core_, core_.asks[node.reservations.back()]);
  // A Node object can go while its pods run on. YuniKorn takes them off its books, and nothing ever puts them back.
  if (!core_.fixes.Has(Fix::kKeepPodsOfRemovedNode)) DropAllocationsOn(node);
  FitRootToAbsentNode(id);
  AfterChange();
}

// Go: PartitionContext.removeNodeAllocations (partition.go)
void Scheduler::DropAllocationsOn(Node& node) {
  YKCHAOS_CHECK(!node.present);
  YKCHAOS_CHECK(node.reservations.empty());
  while (!node.allocations.empty()) {
    Ask& ask = core_.asks[node.allocations.back()];
    if (ask.partner && ask.placeholder && core_.asks[ask.partner].node) {
      FinishSwap(core_, ask);
    } else if (ask.partner) {
      core_.asks[ask.partner].lost_its_member = !ask.placeholder;
      CancelSwap(core_, ask);
    }
    if (ask.state == AskState::kBooked) Deallocate(core_, ask, AskState::kStranded);
    if (ask.state != AskState::kPending) core_.shim.Released(ask.id, ReleaseType::kStoppedByRm);
  }
  for (const AskId id : node.foreign) core_.journal.Unbooked(id, core_.asks[id].node);
  node.foreign.clear();
  node.leaked.clear();
  node.allocated = {};
  node.occupied = {};
}

// Go: ClusterContext.handleRMUpdateApplicationEvent (context.go)
void Scheduler::AddApplication(const AppRequest& request) {
  ++core_.changes;
  AdmitApplication(core_, request);
}

// Go: PartitionContext.removeApplication (partition.go)
void Scheduler::RemoveApplication(AppId id) {
  ++core_.changes;
  Application* app = core_.FindApp(id);
  if (app == nullptr) return;
  core_.journal.AppEntered(id, AppState::kCompleted);
  RetireApplication(core_, *app);
}

// Go: PartitionContext.UpdateAllocation (partition.go)
void Scheduler::AddAsk(const AskRequest& request) {
  ++core_.changes;
  YKCHAOS_CHECK(request.size != nullptr);
  Ask& ask = core_.asks.Ensure(request.id);
  Application* app = core_.FindApp(request.app);
  const bool node_is_known = core_.nodes.Contains(request.node) && core_.nodes[request.node].present;
  if ((request.app && app == nullptr) || (request.node && !node_is_known && !request.may_be_orphan)) {
    core_.Note(Probe::kAskRejected);
    core_.shim.AskRejected(request.id);
    return;
  }
  if (ask.state != AskState::kAbsent) Resize(request.id, *request.size);
  if (app == nullptr) {
    AddForeign(request);
    return;
  }
  if (ask.state == AskState::kAbsent && !ask.partner) {
    if (ask.size == nullptr && !request.node) ++core_.arrivals;
    ask = Ask{request};
    ask.node = {};
    app->asks.push_back(ask.id);
    if (ask.placeholder) CountPlaceholder(*app, ask, 1);
    core_.Note(Probe::kApplicationRevived, app->state == AppState::kCompleting);
    core_.Note(Probe::kPlainAskBesideGang,
               app->gang != nullptr && ask.task_group == kNoTaskGroup && app->state == AppState::kAccepted);
    if (app->state == AppState::kNew || app->state == AppState::kCompleting) Advance(core_, *app);
    if (!request.node) AddPending(core_, ask);
  } else if (ask.state != AskState::kPending) {
    return;
  }
  if (!request.node) return;
  core_.nodes.Ensure(request.node);
  Allocate(core_, ask, request.node, Arrival::kRecovered);
  FitRootToAbsentNode(request.node);
  WatchQuotasOnPath(core_, *app->leaf);
}

void Scheduler::Resize(AskId id, const Resources& size) {
  ++core_.changes;
  if (!core_.asks.Contains(id)) return;
  Ask& ask = core_.asks[id];
  if (ask.state == AskState::kAbsent || ask.size == &size) return;
  ResizeAsk(core_, ask, size);
  if (ask.node) FitRootToAbsentNode(ask.node);
  AfterChange();
}

// Go: PartitionContext.handleForeignAllocation (partition.go)
void Scheduler::AddForeign(const AskRequest& request) {
  YKCHAOS_CHECK(request.node);
  Ask& ask = core_.asks[request.id];
  std::vector<AskId>& listed = core_.nodes[request.node].foreign;
  if (ask.state == AskState::kAbsent) {
    ask = Ask{request};
    BookForeign(core_, ask);
  } else if (std::ranges::find(listed, ask.id) == listed.end()) {
    // The core knows this pod from before its node flapped. YuniKorn lists it again, but does not charge the node for
    // it.
    core_.Note(Probe::kForeignPodRelisted);
    listed.push_back(ask.id);
    core_.journal.Booked(ask.id, ask.node, true);
  }
}

// Go: ClusterContext.processAllocationReleases (context.go)
void Scheduler::Release(AskId id, ReleaseType type) {
  ++core_.changes;
  if (!core_.asks.Contains(id) || core_.asks[id].state == AskState::kAbsent) return;
  Ask& ask = core_.asks[id];
  if (ask.foreign()) {
    core_.Note(Probe::kForeignPodEnds);
    UnbookForeign(core_, ask);
    return;
  }
  ReleaseFromApplication(ask, type);
  if (ask.node) FitRootToAbsentNode(ask.node);
  AfterChange();
}

// Go: PartitionContext.removeAllocation (partition.go)
void Scheduler::ReleaseFromApplication(Ask& ask, ReleaseType type) {
  Application& app = core_.AppOf(ask);
  core_.Note(Probe::kSwapInterrupted, ask.partner && type != ReleaseType::kPlaceholderReplaced);
  if (type == ReleaseType::kPlaceholderReplaced && ask.lost_its_member && ask.state == AskState::kBooked &&
      !core_.fixes.Has(Fix::kSurviveUndoneSwap))
    throw Panic::kUndoneSwap;
  if (ask.partner && ask.placeholder && type == ReleaseType::kPlaceholderReplaced) {
    FinishSwap(core_, ask);
  } else if (ask.partner && core_.fixes.Has(Fix::kCancelBrokenSwap)) {
    CancelSwap(core_, ask);
  }
  if (ask.state == AskState::kPending) {
    core_.Note(Probe::kAskerDeleted, ask.triggered);
    core_.Note(Probe::kPlaceholderWithdrawn, ask.placeholder);
    RemovePending(core_, ask, AskState::kAbsent);
    // YuniKorn goes on counting a placeholder that was withdrawn before it was placed, and members wait for it.
    if (ask.placeholder && core_.fixes.Has(Fix::kUncountWithdrawnPlaceholder)) CountPlaceholder(app, ask, -1);
  } else if (ask.state == AskState::kBooked) {
    Deallocate(core_, ask, AskState::kAbsent);
    if (type == ReleaseType::kStoppedByRm || type == ReleaseType::kPlaceholderReplaced) {
      core_.shim.Released(ask.id, ReleaseType::kStoppedByRm);
    }
  }
  Forget(core_, ask);
  if (type != ReleaseType::kTimeout) CompleteIfIdle(core_, app);
}

// Go: ClusterContext.schedule (context.go)
CycleOutcome Scheduler::Cycle() {
  YKCHAOS_CHECK(core_.finished.empty());
  return RunCycle(core_);
}

void Scheduler::FireTimers() {
  while (NextTimer() <= core_.now) Fire(core_.timers.extract(core_.timers.begin()).value());
}

void Scheduler::Fire(const Timer& timer) {
  if (timer.kind != Timer::Kind::kUnschedulableScan) ++core_.changes;
  Application* app = core_.FindApp(timer.app);
  switch (timer.kind) {
    case Timer::Kind::kComplete:
      if (app != nullptr && app->completes_at == timer.at) FinishCompleting(core_, *app);
      AfterChange();
      break;
    case Timer::Kind::kPlaceholderTimeout:
      if (app != nullptr && app->placeholders_expire_at == timer.at) TimeOutPlaceholders(core_, *app);
      AfterChange();
      break;
    case Timer::Kind::kRetrigger:
      ReviewTrigger(core_.asks[timer.ask]);
      break;
    case Timer::Kind::kQuotaScan:
      ScanQuotas(core_, core_.root());
      break;
    case Timer::Kind::kUnschedulableScan:
      SignalUnschedulableAsks(core_);
      break;
    case Timer::Kind::kQueueCleanup:
      RemoveEmptyQueues(core_.root());
      break;
  }
}

void Scheduler::ReviewTrigger(Ask& ask) {
  if (ask.state != AskState::kPending || !ask.triggered) return;
  if (ask.victims_left == 0) {
    WithdrawTrigger(core_, ask);
  } else {
    core_.timers.insert({core_.now + kPreemptionGap, Timer::Kind::kRetrigger, {}, ask.id});
  }
}

void Scheduler::AfterChange() {
  for (const AppId id : std::exchange(core_.finished, {})) {
    if (Application* app = core_.FindApp(id)) RetireApplication(core_, *app);
  }
  if (core_.root().pending_count > 0) RequestUnschedulableScan(core_);
}

}  // namespace ykchaos
