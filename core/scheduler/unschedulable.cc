// Go: core/pkg/scheduler/objects/{application.go,queue.go}, core/pkg/scheduler/scheduler.go
#include "core/scheduler/unschedulable.h"

#include "core/scheduler/gangs.h"
#include "core/scheduler/limits.h"
#include "core/scheduler/ordering.h"

namespace ykchaos {
namespace {

// Both functions return the total of the asks that they signalled.
// Go: Application.getOutstandingRequests (application.go)
Resources SignalIn(Core& core, const Application& app, Resources headroom) {
  headroom.LowerTo(UserHeadroom(core, app));
  Resources signalled;
  for (const PendingKey& key : app.pending) {
    Ask& ask = core.asks[key.id];
    if (!ask.attempted || !ask.size->FitsOpen(headroom)) continue;
    headroom.SubtractOnOwnTypes(*ask.size);
    if (ask.signalled || ask.required_node || WaitsForPlaceholder(app, ask)) continue;
    ask.signalled = true;
    signalled += *ask.size;
    core.shim.Unschedulable(ask.id);
  }
  return signalled;
}

// Go: Queue.getOutStandingRequestsInternal (queue.go)
Resources SignalUnder(Core& core, Queue& queue, Resources headroom) {
  if (!queue.IsRoot()) headroom.LowerTo(Resources(queue.max).SubtractOnOwnTypes(queue.allocated));
  Resources signalled;
  const auto left = [&] { return Resources(headroom).SubtractOnOwnTypes(signalled); };
  ForEachWaitingApplication(core, queue, [&](const Application& app) {
    signalled += SignalIn(core, app, left());
    return false;
  });
  for (Queue* child : ChildrenInOrder(core, queue)) signalled += SignalUnder(core, *child, left());
  return signalled;
}

}  // namespace

// Go: Scheduler.internalInspectOutstandingRequests (scheduler.go)
void RequestUnschedulableScan(Core& core) { core.RequestScan(Timer::Kind::kUnschedulableScan, 1s, core.now); }

// Go: Scheduler.inspectOutstandingRequests (scheduler.go)
void SignalUnschedulableAsks(Core& core) {
  // Asks that were signalled earlier take no headroom from other applications, so the next scan may find more.
  if (!SignalUnder(core, core.root(), {}).empty()) RequestUnschedulableScan(core);
}

}  // namespace ykchaos
