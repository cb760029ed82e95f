// Go: core/pkg/scheduler/partition.go, core/pkg/scheduler/objects/{application.go,node.go}
#include "core/scheduler/resize.h"

#include <algorithm>

#include "core/base/errors.h"
#include "core/scheduler/bookkeeping.h"
#include "core/scheduler/quota_preemption.h"

namespace ykchaos {
namespace {

// Go: Node.UpdateAllocatedResource, Node.UpdateForeignAllocation (node.go)
void GrowOnNode(Core& core, NodeId id, Resources Node::* total, const Resources& growth) {
  core.nodes[id].*total += growth;
  core.nodes[id].available -= growth;
  core.TouchNode(id);
  FitRootToOverfullNode(core, id);
  RescoreIfFixed(core, id);
}

// Go: Application.UpdateAllocationResources (application.go)
void GrowAllocation(Core& core, const Ask& ask, NodeId node, const Resources& growth) {
  Application& app = core.AppOf(ask);
  app.allocated += growth;
  core.accounts.Charge(app, growth);
  app.leaf->order_is_stale = true;
  AddAlongPath(*app.leaf, &Queue::allocated, growth);
  GrowOnNode(core, node, &Node::allocated, growth);
  WatchQuotasOnPath(core, *app.leaf);
}

}  // namespace

// Go: PartitionContext.UpdateAllocation (partition.go)
void ResizeAsk(Core& core, Ask& ask, const Resources& size) {
  YKCHAOS_CHECK(ask.state != AskState::kAbsent);
  YKCHAOS_CHECK(!ask.placeholder);
  const Resources growth = size - *ask.size;
  if (ask.state == AskState::kStranded && !core.nodes[ask.node].present) return;
  ask.size = &size;
  core.Note(Probe::kAskResized);
  if (!ask.foreign()) {
    Unsettle(core.AppOf(ask));
    core.LeafOf(ask).notes.unsignalled_is_stale = true;
  }
  if (ask.foreign()) {
    if (std::ranges::count(core.nodes[ask.node].foreign, ask.id) > 0)
      GrowOnNode(core, ask.node, &Node::occupied, growth);
  } else if (ask.state == AskState::kPending) {
    AddAlongPath(core.LeafOf(ask), &Queue::pending, growth);
    if (!ask.triggered) return;
    core.AppOf(ask).claimed += growth;
    AddAlongPath(core.LeafOf(ask), &Queue::claimed, growth);
  } else if (ask.state != AskState::kSwapping) {
    GrowAllocation(core, ask, ask.node, growth);
    // YuniKorn added the old size to preemptingResource, and will take the new one off.
    if (ask.marked && core.fixes.Has(Fix::kResizeUpdatesPreempting))
      AddAlongPath(core.LeafOf(ask), &Queue::preempting, growth);
  } else if (!core.fixes.Has(Fix::kResizeDuringSwap)) {
    // YuniKorn takes a member that waits for its placeholder to go for an allocation, and later books all of it again.
    GrowAllocation(core, ask, ask.node ? ask.node : core.asks[ask.partner].node, growth);
  } else if (ask.node) {
    GrowOnNode(core, ask.node, &Node::allocated, growth);
  }
}

}  // namespace ykchaos
