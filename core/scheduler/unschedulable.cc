// Go: core/pkg/scheduler/objects/{application.go,queue.go}, core/pkg/scheduler/scheduler.go
#include "core/scheduler/unschedulable.h"

#include <algorithm>
#include <optional>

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

void NoteUnsignalled(const Core& core, const Queue& leaf) {
  leaf.notes.least_unsignalled.reset();
  leaf.notes.unsignalled_is_stale = false;
  for (const Application* app : leaf.waiting) {
    for (const PendingKey& key : app->pending) {
      const Ask& ask = core.asks[key.id];
      if (!ask.signalled && !ask.required_node) leaf.notes.LowerLeastUnsignalled(*ask.size);
    }
  }
}

bool MaySignal(const Core& core, const Queue& leaf, const Resources& headroom) {
  if (!core.takes_shortcuts || core.accounts.has_limits()) return true;
  if (leaf.notes.unsignalled_is_stale) NoteUnsignalled(core, leaf);
  return leaf.notes.least_unsignalled && leaf.notes.least_unsignalled->FitsOpen(headroom);
}

// Go: Queue.getOutStandingRequestsInternal (queue.go)
Resources SignalUnder(Core& core, Queue& queue, Resources headroom) {
  if (!queue.IsRoot()) headroom.LowerTo(Resources(queue.max).SubtractOnOwnTypes(queue.allocated));
  Resources signalled;
  const auto left = [&] { return Resources(headroom).SubtractOnOwnTypes(signalled); };
  if (MaySignal(core, queue, headroom)) {
    ForEachWaitingApplication(core, queue, [&](const Application& app) {
      signalled += SignalIn(core, app, left());
      return false;
    });
    queue.notes.unsignalled_is_stale = true;
  }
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
