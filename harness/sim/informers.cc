// Go: k8shim/pkg/cache/context.go, k8shim/pkg/client/apifactory.go
#include "harness/sim/informers.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "harness/yunikorn/timers.h"

namespace ykchaos {

Informers::Informers(Run& run, const ApiServer& server, Shim& shim, Draws draws)
    : run_(run),
      server_(server),
      shim_(shim),
      draws_(draws),
      pods_{FailPoint::kPodWatch, {run.loop, Owner::kScheduler}},
      nodes_{FailPoint::kNodeWatch, {run.loop, Owner::kScheduler}},
      configs_(run.loop, Owner::kScheduler) {}

PodObject Informers::ObjectOf(PodId pod) const {
  const ClusterPod& stored = run_.cluster.pods[pod];
  // Timestamps are whole seconds of a clock whose seconds start anywhere in the run's.
  const Duration offset = run_.draws.At("cluster.second").Between(0s, 1s - 1us);
  const Time created = std::chrono::floor<std::chrono::seconds>(stored.created + offset) - offset;
  return {pod, stored.node, stored.state, stored.terminating, stored.revision, created};
}

// A delivery is recorded when the shim gets to it. Until then the oracles take it for one that is on its way.
void Informers::DeliverPod(const PodObject& object) {
  shim_.TakeWatchEvent(object.id, [this, object] {
    if (std::exchange(delivered_.Ensure(object.id), 1) == 0)
      run_.Record({.kind = EventKind::kPodDelivered, .pod = object.id});
    if (object.revision != 0 && object.state != PodState::kDeleted)
      run_.RecordDelivery(object.id, run_.roster().Request(object.id, object.revision));
    shim_.OnPod(object);
  });
}

Action Informers::Delivery(PodId pod) {
  return [this, object = ObjectOf(pod)] { DeliverPod(object); };
}

Action Informers::Delivery(NodeId node) {
  return [this, node, object = run_.cluster.nodes[node]] {
    shim_.TakeWatchEvent({}, [this, node, object] { shim_.OnNode(node, object); });
  };
}

Duration Informers::Latency(NodeId node) {
  return draws_.At("watch.node", run_.roster().nodes()[node].key, node_events_.Ensure(node)++).Skewed(500us, 20ms);
}

// Go: Context.InitializeState, Context.registerPods (context.go)
void Informers::ListAll() {
  for (const NodeId node : run_.cluster.nodes.ids()) {
    if (run_.cluster.nodes[node].exists) shim_.UpdateNode(node, run_.cluster.nodes[node]);
  }
  std::vector<PodObject> live;
  for (const PodId pod : run_.cluster.pods.ids()) {
    if (run_.cluster.pods[pod].IsLive()) live.push_back(ObjectOf(pod));
  }
  std::ranges::sort(live, {}, [&](const PodObject& object) {
    return std::pair(object.created, draws_.At("list.pod.tie", run_.roster().pods()[object.id].key).bits());
  });
  for (const PodObject& object : live) DeliverPod(object);
}

void Informers::Transmit(Channel& channel, Duration latency, const Action& delivery) {
  if (still_) {
    held_.emplace_back(&channel, delivery);
  } else {
    channel.Send(latency, delivery);
  }
}

// Go: APIFactory.addEventHandlers (apifactory.go)
template <typename Key>
void Informers::Offer(Stream<Key>& stream, Key key) {
  const WatchFate fate = stream.dropped ? WatchFate() : run_.PassWatchEvent(key);
  if (fate.drops_watch) Drop(stream, fate.held);
  if (stream.dropped) {
    stream.missed.push_back(key);
  } else {
    Transmit(stream.channel, Latency(key) + fate.held, Delivery(key));
  }
}

template <typename Key>
void Informers::Drop(Stream<Key>& stream, Duration delay) {
  stream.dropped = true;
  last_drop_ = std::max(last_drop_, run_.now() + delay);
  // The client doubles its pause with each drop, until it has had none for two minutes.
  const bool has_recovered = run_.now() > std::exchange(stream.dropped_at, run_.now()) + 2min;
  stream.pause = has_recovered ? 800ms : std::min<Duration>(2 * stream.pause, 30s);
  const Duration backoff =
      draws_.At("watch.backoff", Detail(stream.point), stream.drops++).Between(stream.pause, 2 * stream.pause);
  run_.loop.After(delay + backoff, [this, &stream] { Relist(stream); }, Owner::kScheduler);
}

// A list gives the shim an update of every pod, and that alone can make a new task for one whose bind had failed.
void Informers::AddUnchanged(std::vector<PodId>& pods) const {
  for (const PodId pod : run_.cluster.pods.ids()) {
    if (run_.cluster.pods[pod].IsLive()) pods.push_back(pod);
  }
}

template <typename Key>
void Informers::Relist(Stream<Key>& stream) {
  if (still_) {
    run_.loop.After(100ms, [this, &stream] { Relist(stream); }, Owner::kScheduler);
    return;
  }
  run_.Note(Probe::kWatchRelisted);
  stream.dropped = false;
  std::vector<Key> missed = std::exchange(stream.missed, {});
  AddUnchanged(missed);
  std::ranges::sort(missed);
  missed.erase(std::unique(missed.begin(), missed.end()), missed.end());
  // A list is compared with the last one by name, so a pod that was replaced meanwhile never shows as deleted.
  for (const Key key : missed) {
    run_.Note(Probe::kDeletionHidden, IsHiddenByNamesake(key));
    if (!IsHiddenByNamesake(key)) stream.channel.Send(Latency(key), Delivery(key));
  }
}

template void Informers::Offer(Stream<PodId>&, PodId);
template void Informers::Offer(Stream<NodeId>&, NodeId);

// Go: Context.updateConfigMaps (context.go)
void Informers::ConfigChanged() {
  const QueueConfig* config = run_.history.configs[run_.cluster.config].get();
  Transmit(configs_, draws_.At("watch.config", run_.cluster.config).Skewed(1ms, 30ms),
           [this, config] { shim_.OnConfig(*config); });
}

void Informers::SetStandingStill(bool still) {
  still_ = still;
  if (still) return;
  for (const auto& [channel, delivery] : std::exchange(held_, {})) channel->Queue(100us, delivery);
}

bool Informers::IsBusy() const {
  return still_ || pods_.dropped || nodes_.dropped || pods_.channel.IsBusy() || nodes_.channel.IsBusy() ||
         configs_.IsBusy() || run_.now() < last_drop_ + kWaitAfterFailure;
}

}  // namespace ykchaos
