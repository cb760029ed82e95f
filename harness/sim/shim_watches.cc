// What the shim does with each watch event.
// Go: k8shim/pkg/cache/context.go
#include <algorithm>
#include <utility>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/scheduler/switches/planted_bugs.h"
#include "harness/sim/shim.h"

namespace ykchaos {
namespace {

// YuniKorn removes a partition while it holds the lock that the removal needs.
// Go: ClusterContext.updateSchedulerConfig (context.go)
bool DropsAPartition(const QueueConfig& before, const QueueConfig& after) {
  return std::ranges::any_of(before.partitions, [&](const PartitionConfig& old) {
    return &old != before.DefaultPartition() &&
           std::ranges::none_of(after.partitions,
                                [&](const PartitionConfig& kept) { return Lower(kept.name) == Lower(old.name); });
  });
}

}  // namespace

Shim::Shim(Run& run, ApiClient& api, FixSet fixes, Draws draws, bool skip_idle_cycles)
    : run_(run),
      api_(api),
      settings_(ServiceSettings::Of(run.history.configs[run.cluster.config]->settings)),
      fixes_(fixes),
      draws_(draws),
      cache_(run.roster(), fixes),
      core_(run, fixes, draws, skip_idle_cycles, *this, cache_),
      dispatcher_(run.loop, [this](PodId about) { return !watch_backlog_.empty() || IsBinding(about); }) {}

// Go: Context.triggerReloadConfig (context.go)
void Shim::OnConfig(const QueueConfig& config) {
  if (!hot_refresh_) return;
  // The reload that turns hot refresh off is the last to be taken.
  hot_refresh_ = ServiceSettings::Of(config.settings).hot_refresh;
  const bool deadlocks =
      DropsAPartition(*std::exchange(config_, &config), config) && !fixes_.Has(Fix::kSurviveDroppedPartition);
  Tell([this, &config, deadlocks](Scheduler& core) {
    core.Reconfigure(config);
    if (!deadlocks) return;
    run_.Record({.kind = EventKind::kSchedulerBroke,
                 .detail = Detail(Breakdown::kHang),
                 .other = run_.AddNote("the scheduler deadlocks: a reload has dropped a partition")});
  });
}

// The shim waits for its dispatcher to tell it that the core took a new node, and later news of nodes waits behind
// that. Go: Context.registerNodesInternal (context.go)
void Shim::OnNode(NodeId node, const ClusterNode& object) {
  const auto take = [this, node, object] {
    run_.RecordDelivery(node, object.exists, object.revision);
    UpdateNode(node, object);
  };
  if (dispatched_node_events_ == 0 && (cache_.Knows(node) || !dispatcher_.IsHeldUp())) {
    take();
    return;
  }
  ++dispatched_node_events_;
  Dispatch([this, take] {
    --dispatched_node_events_;
    take();
  });
}

// Go: Context.updateNode, Context.deleteNode (context.go)
void Shim::UpdateNode(NodeId node, const ClusterNode& object) {
  core_.Poke();
  if (!object.exists) {
    if (cache_.Knows(node)) RemoveNode(node);
    return;
  }
  if (cache_.IsCordoned(node) && Planted(Bug::kUncordonNotPassedOn)) return;
  if (!cache_.Knows(node)) {
    AddNode(node, object);
    return;
  }
  const Resources* capacity = &run_.roster().Spec(node, object.revision).capacity;
  if (*capacity != cache_.Spec(node).capacity)
    Tell([node, capacity](Scheduler& core) { core.SetCapacity(node, *capacity); });
  cache_.UpdateNode(node, object.revision);
  cache_.SetCordoned(node, object.cordoned);
  Tell([node, schedulable = !object.cordoned](Scheduler& core) { core.SetSchedulable(node, schedulable); });
}

// Go: Context.updateNodeInternal (context.go)
void Shim::AddNode(NodeId node, const ClusterNode& object) {
  YKCHAOS_CHECK(orphans_to_adopt_.empty());
  run_.RecordPosted(Posted::kNodeAccepted, {}, node);
  Tell([node, capacity = &run_.roster().Spec(node, object.revision).capacity](Scheduler& core) {
    core.AddNode(node, *capacity);
  });
  orphans_to_adopt_ = cache_.AddNode(node, object.revision);
  std::ranges::reverse(orphans_to_adopt_);
  cache_.SetCordoned(node, object.cordoned);
  AdoptOrphansAndOpen(node);
}

// Go: Context.updateNodeInternal (context.go)
void Shim::AdoptOrphansAndOpen(NodeId node) {
  for (; !orphans_to_adopt_.empty(); orphans_to_adopt_.pop_back()) {
    const PodId pod = orphans_to_adopt_.back();
    if (IsLocked(pod)) {
      SuspendWatchEvent(pod, [this, node] { AdoptOrphansAndOpen(node); });
      return;
    }
    run_.Note(Probe::kOrphanAdopted);
    if (Spec(pod).foreign) {
      ReportForeignPod(pod);
    } else {
      EnsureTask(pod);
    }
  }
  if (fixes_.Has(Fix::kKeepPodsOfRemovedNode)) {
    // The core has kept the pods whose binds the watch has yet to show, so their ports must be taken again too.
    for (const PodId pod : tasks_.ids()) {
      if (tasks_[pod].chosen_node == node && !tasks_[pod].IsFinished() && !cache_[pod].seen.node)
        cache_.Assume(pod, node);
    }
  }
  // A new node is opened only once the core has answered. A cycle in between can give it to a DaemonSet pod.
  core_.Send(
      draws_.At("shim.node.open", run_.now().count()).Between(100us, kLongestWayToCore),
      [node, schedulable = !cache_.IsCordoned(node)](Scheduler& core) { core.SetSchedulable(node, schedulable); });
}

// Go: Context.deleteNodeInternal (context.go)
void Shim::RemoveNode(NodeId node) {
  run_.RecordPosted(Posted::kNodeDeleted, {}, node);
  for (const PodId orphan : cache_.RemoveNode(node)) {
    run_.Note(Probe::kAssumedPodOrphaned, !cache_[orphan].seen.node);
    if (fixes_.Has(Fix::kForgetNodeOfAssumedPod)) cache_.Unassume(orphan);
  }
  Tell([node](Scheduler& core) { core.RemoveNode(node); });
}

// Go: Context.UpdatePod, Context.DeletePod (context.go)
void Shim::OnPod(const PodObject& object) {
  core_.Poke();
  tasks_.Ensure(object.id);
  if (fixes_.Has(Fix::kHandleReplacedPod)) ReleaseReplacedPod(object.id);
  if (Spec(object.id).foreign) {
    OnForeignPod(object);
  } else {
    OnOwnPod(object);
  }
}

void Shim::ReleaseReplacedPod(PodId successor) {
  const IdVector<PodId, PodEntry>& pods = run_.roster().pods();
  for (PodId pod = pods[successor].predecessor; pod; pod = pods[pod].predecessor) {
    if (cache_[pod].cached) OnPod({.id = pod, .state = PodState::kDeleted});
  }
}

// Go: Context.updateYuniKornPod, Context.deleteYuniKornPod (context.go)
void Shim::OnOwnPod(const PodObject& object) {
  const PodId pod = object.id;
  if (!object.HasEnded()) {
    const bool is_resized = cache_.SizeOf(pod) != run_.roster().Request(pod, object.revision);
    cache_.UpdatePod(object);
    if (is_resized) OnResized(object);
    EnsureTask(pod);
    return;
  }
  if (object.state != PodState::kSucceeded || !Planted(Bug::kShimKeepsSucceededPod)) cache_.RemovePod(pod);
  if (object.state == PodState::kSucceeded && Planted(Bug::kSucceededPodNotReleased)) return;
  Dispatch(pod, [this, pod] { Finish(pod, TaskState::kCompleted); });
  if (AppOf(pod).phase == Phase::kResuming) Dispatch([this, app = run_.roster().AppOf(pod)] { CheckResumed(app); });
}

// YuniKorn sends the whole ask whatever state the task is in, even before it has been submitted.
// Go: Task.SetTaskPod (task.go)
void Shim::OnResized(const PodObject& object) {
  const PodId pod = object.id;
  const Task& task = tasks_[pod];
  if (task.state == TaskState::kNone) return;
  if (fixes_.Has(Fix::kResizeAfterSubmit)) {
    Tell(pod, [pod, size = &cache_.SizeOf(pod)](Scheduler& core) { core.Resize(AskOf(pod), *size); });
  } else {
    Tell(pod, [request = RequestFor(pod, object.node, task.created)](Scheduler& core) { core.AddAsk(request); });
  }
}

// Go: Context.ensureAppAndTaskCreated (context.go)
void Shim::EnsureTask(PodId pod) {
  const ShimCache::Pod& cached = cache_[pod];
  YKCHAOS_CHECK(cached.cached);
  Task& task = tasks_[pod];
  // A fix may assume a pod before the shim has heard of its allocation.
  const bool is_assumed_early = task.state == TaskState::kScheduling && !task.chosen_node && cached.assumed;
  task.pod_node = is_assumed_early ? cached.seen.node : cached.node;
  if (task.state != TaskState::kNone || (cached.IsOrphan() && !books_orphans_)) return;

  YKCHAOS_CHECK(!Spec(pod).foreign);
  const AppId id = run_.roster().AppOf(pod);
  App& app = apps_.Ensure(id);
  task = {.state = TaskState::kNew, .pod_node = cached.node, .created = cached.seen.created};
  if (app.phase == Phase::kAbsent) {
    app.phase = Phase::kNew;
    app.first = &Spec(pod);
    app.first_pod = pod;
    app.created = task.created;
    app.recovered = static_cast<bool>(cached.node);
    task.originator = !Spec(pod).placeholder;
    if (task.originator) run_.Record({.kind = EventKind::kOriginatorChosen, .pod = pod});
  }
  app.tasks.push_back(pod);
  app.new_tasks.push_back(pod);
  WantTick(id);
}

// Go: Context.updateForeignPod, Context.deleteForeignPod (context.go)
void Shim::OnForeignPod(const PodObject& object) {
  const PodId pod = object.id;
  const bool is_news = !cache_[pod].cached || cache_.SizeOf(pod) != run_.roster().Request(pod, object.revision);
  if (!object.HasEnded()) {
    cache_.UpdatePod(object);
    if (is_news && cache_[pod].assigned) ReportForeignPod(pod);
    return;
  }
  run_.Note(Probe::kForeignOrphanEnds, cache_[pod].IsOrphan());
  // An orphan is a pod whose node the shim does not know. YuniKorn misses the end of a foreign orphan: it keeps the pod
  // as it last saw it, and books it when the node appears.
  if (object.state != PodState::kDeleted && cache_[pod].IsOrphan() && !fixes_.Has(Fix::kDropFinishedOrphan)) return;
  cache_.RemovePod(pod);
  Tell(pod, [pod](Scheduler& core) { core.Release(AskOf(pod), ReleaseType::kStoppedByRm); });
}

// Go: Context.updateForeignPod (context.go)
void Shim::ReportForeignPod(PodId pod) {
  YKCHAOS_CHECK(Spec(pod).foreign);
  YKCHAOS_CHECK(cache_[pod].assigned);
  const AskRequest request = RequestFor(pod, cache_[pod].node, cache_[pod].seen.created);
  Tell(pod, [request](Scheduler& core) { core.AddAsk(request); });
}

}  // namespace ykchaos
