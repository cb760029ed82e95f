#include "harness/sim/api_server.h"

namespace ykchaos {

int ApiServer::Commit(const Event& change) {
  run_.Record(change);
  if (watcher_ != nullptr) watcher_->Changed(change.pod);
  return kStatusOk;
}

int ApiServer::Create(PodId pod) {
  const PodEntry& entry = run_.roster().pods()[pod];
  if (entry.predecessor) successors_.Ensure(entry.predecessor) = pod;
  if (!entry.starts_on) return Commit({.kind = EventKind::kPodCreated, .pod = pod});
  run_.Record({.kind = EventKind::kPodCreated, .pod = pod});
  return Commit({.kind = EventKind::kPodBound, .pod = pod, .node = entry.starts_on});
}

// Like the real API server, this does not check that the node exists.
int ApiServer::Bind(PodId pod, NodeId node) {
  const ClusterPod& stored = run_.cluster.pods[pod];
  if (!stored.Exists()) return kStatusNotFound;
  if (stored.node) return kStatusConflict;
  return Commit({.kind = EventKind::kPodBound, .pod = pod, .node = node});
}

int ApiServer::Delete(PodId pod) {
  const ClusterPod& stored = run_.cluster.pods[pod];
  // A placeholder's grace period is 0.
  const bool has_grace = stored.HoldsRoom() && !run_.roster().Spec(pod).placeholder;
  if (!has_grace && (!stored.has_finalizer || !stored.Exists())) return Remove(pod);
  return stored.terminating ? kStatusOk : Commit({.kind = EventKind::kPodTerminating, .pod = pod});
}

int ApiServer::Remove(PodId pod) {
  return run_.cluster.pods[pod].Exists() ? Commit({.kind = EventKind::kPodDeleted, .pod = pod}) : kStatusNotFound;
}

int ApiServer::Update(Event change) {
  const ClusterPod& stored = run_.cluster.pods[change.pod];
  if (!stored.IsLive()) return stored.Exists() ? kStatusConflict : kStatusNotFound;
  change.node = stored.node;
  return Commit(change);
}

PodId ApiServer::Namesake(PodId pod) const {
  while (successors_.Contains(pod) && successors_[pod]) pod = successors_[pod];
  return pod;
}

void ApiServer::Change(Event node_change) {
  const ClusterNode& stored = run_.cluster.nodes[node_change.node];
  if (stored.exists == (node_change.kind == EventKind::kNodeAdded)) return;
  if (node_change.kind == (stored.cordoned ? EventKind::kNodeCordoned : EventKind::kNodeUncordoned)) return;
  run_.Record(node_change);
  if (watcher_ != nullptr) watcher_->Changed(node_change.node);
}

void ApiServer::WriteConfig(std::uint32_t config) {
  run_.Record({.kind = EventKind::kConfigWritten, .other = config});
  if (watcher_ != nullptr) watcher_->ConfigChanged();
}

}  // namespace ykchaos
