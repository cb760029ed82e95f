#include "harness/stage/controllers.h"

namespace ykchaos {
namespace {

constexpr Duration kAbsentNodeGrace = 60s;

}  // namespace

void Controllers::Observe(const Event& event) {
  workloads_.Observe(event);
  switch (event.kind) {
    case EventKind::kPodBound:
    case EventKind::kNodeRemoved:
      if (!run_.cluster.nodes[event.node].exists) WatchAbsentNode(event.node);
      break;
    case EventKind::kNodeAdded:
      collect_at_.erase(event.node);
      break;
    default:
      break;
  }
}

void Controllers::WatchAbsentNode(NodeId node) {
  const Time due = run_.now() + kAbsentNodeGrace;
  if (!collect_at_.emplace(node, due).second) return;
  run_.loop.At(due, [this, node, due] {
    const auto watched = collect_at_.find(node);
    if (watched == collect_at_.end() || watched->second != due) return;
    collect_at_.erase(watched);
    CollectPodsOf(node);
  });
}

void Controllers::CollectPodsOf(NodeId node) {
  for (const PodId pod : run_.cluster.pods.ids()) {
    if (run_.cluster.pods[pod].node != node || !run_.cluster.pods[pod].Exists()) continue;
    calls_.Queue(cluster_.CallTime(run_.DrawFor("controller.collect", pod)), [this, pod] {
      run_.Record({.kind = EventKind::kDeleteRequested, .pod = pod});
      cluster_.RemovePodAtOnce(pod);
    });
  }
}

}  // namespace ykchaos
