#include "oracles/replay.h"

#include <algorithm>
#include <map>
#include <utility>

#include "oracles/placement_policy.h"

namespace ykchaos {
namespace {

// A rule makes a gang's queue before the gang is held against it. That queue outlasts the rejection for a while, and
// keeps the template of this moment.
void InternQueuesOfRejectedGang(const Replay& replay, AppId app, PromisedQueues& promises) {
  const std::vector<PodId>& pods = replay[app].pods;
  const auto member = std::ranges::find_if(pods, [&](PodId pod) { return replay.roster().Spec(pod).gang.has_value(); });
  if (member == pods.end()) return;
  const PodSpec& spec = replay.roster().Spec(*member);
  for (const std::string& path : PlaceByPolicy(replay.config(), spec.queue, spec.submitter).queues) {
    promises.Leaf(path);
    promises.NoteNamespace(path, spec.submitter.quota);
  }
}

}  // namespace

Replay::Replay(const History& history)
    : history_(history),
      revised_(history.roster.HasRevisions() ? std::optional(history.roster) : std::nullopt),
      roster_(revised_ ? *revised_ : history.roster),
      news_(history.unseen_lag),
      cluster_(history.roster.nodes().size()),
      pods_(history.roster.pods().size()),
      nodes_(history.roster.nodes().size()) {
  cluster_.pods = IdVector<PodId, ClusterPod>(pods_.size());
  for (const AppId app : history.roster.apps()) apps_.Ensure(app);
}

const PromisedQueue* Replay::LeafOf(PodId pod) const {
  const AppId app = roster().AppOf(pod);
  return pods_[pod].leaf != nullptr || !app ? pods_[pod].leaf : apps_[app].leaf;
}

const Submitter& Replay::SubmitterOf(PodId pod) const {
  const PodId first = apps_[roster().AppOf(pod)].first_pod;
  return roster().Spec(first ? first : pod).submitter;
}

bool Replay::ConfigIsInFlight(Time at) const {
  return configs_in_flight_ > 0 || at < config_applied_ + history_.unseen_lag;
}

bool Replay::PodChangeIsInFlight(Time at) const {
  return pod_changes_in_flight_ > 0 || at < pod_change_arrived_ + history_.unseen_lag || news_.HadRevision(at);
}

void Replay::Charge(const PromisedQueue* leaf, Resources QueueTrace::* total, PodId pod, bool add) {
  if (leaf == nullptr) return;
  for (const PromisedQueue& queue : PathOf{*leaf}) {
    Resources& sum = queues_[queue.index].*total;
    if (add) {
      sum += roster().Request(pod);
    } else {
      sum -= roster().Request(pod);
    }
    if (total == &QueueTrace::placed) CompareWithMax(queue);
  }
}

void Replay::CompareWithMax(const PromisedQueue& queue) {
  // The scheduler looks once a second, so it can miss a shorter spell within the max.
  constexpr Duration kSurelySeen = 2s;
  QueueTrace& trace = queues_[queue.index];
  const bool was_over = std::exchange(trace.over_max, !trace.placed.FitsOpen(queue.max));
  if (was_over) trace.last_over_max = now_;
  if (!trace.over_max) trace.max_cut = kNever;
  if (was_over || !trace.over_max || pod_changes_in_flight_ > 0 || configs_in_flight_ > 0) return;
  if (news_.HadRevision(now_ - kSurelySeen)) return;
  const Time unsure_until = std::max({trace.last_over_max, pod_change_arrived_, config_applied_});
  if (now_ > unsure_until + kSurelySeen + history_.unseen_lag) trace.over_max_since = now_;
}

void Replay::Place(PodId pod, NodeId node) {
  PodTrace& trace = pods_[pod];
  if (trace.placed_on == node) return;
  Unplace(pod);
  SetPromised(pod, {});
  trace.placed_on = node;
  trace.leaf = LeafOf(pod);
  nodes_[node].placed.push_back(pod);
  nodes_[node].used += roster().Request(pod);
  if (const PodRelations& relations = roster().Spec(pod).relations; relations.HasAny()) {
    related_.insert(pod);
    shunning_ += relations.anti_affinity.empty() ? 0 : 1;
  }
  Charge(trace.leaf, &QueueTrace::placed, pod, true);
}

void Replay::Unplace(PodId pod) {
  PodTrace& trace = pods_[pod];
  if (!trace.placed_on) return;
  SetMarked(pod, false);
  NodeTrace& node = nodes_[std::exchange(trace.placed_on, {})];
  std::erase(node.placed, pod);
  node.used -= roster().Request(pod);
  if (related_.erase(pod) > 0 && !roster().Spec(pod).relations.anti_affinity.empty()) --shunning_;
  Charge(std::exchange(trace.leaf, nullptr), &QueueTrace::placed, pod, false);
}

void Replay::SetMarked(PodId pod, bool marked) {
  PodTrace& trace = pods_[pod];
  if (trace.marked == marked || !trace.placed_on) return;
  trace.marked = marked;
  Charge(trace.leaf, &QueueTrace::marked, pod, marked);
}

void Replay::SetPromised(PodId pod, NodeId node) {
  PodTrace& trace = pods_[pod];
  if (trace.promised_node) {
    std::erase(nodes_[std::exchange(trace.promised_node, {})].promised, pod);
    Charge(std::exchange(trace.leaf, nullptr), &QueueTrace::promised, pod, false);
  }
  if (!node || trace.placed_on) return;
  trace.promised_node = node;
  trace.leaf = LeafOf(pod);
  nodes_[node].promised.push_back(pod);
  Charge(trace.leaf, &QueueTrace::promised, pod, true);
}

void Replay::OnCreated(PodId pod) {
  const AppId app = roster().AppOf(pod);
  if (app) {
    apps_[app].pods.push_back(pod);
  } else {
    ++pod_changes_in_flight_;
  }
}

void Replay::OnDelivered(PodId pod) {
  if (pods_[pod].delivered != kNever) return;
  pods_[pod].delivered = now_;
  if (roster().AppOf(pod) || pods_[pod].ended != kNever) return;
  --pod_changes_in_flight_;
  pod_change_arrived_ = now_;
}

// The core does not know at once that a pod has ended. Until it does, the change counts as in flight, and a victim
// keeps its room.
void Replay::OnEnded(PodId pod) {
  PodTrace& trace = pods_[pod];
  if (trace.ended != kNever) return;
  trace.ended = now_;
  if (!roster().AppOf(pod) && trace.delivered == kNever) --pod_changes_in_flight_;
  if (trace.booked && !trace.marked) ++pod_changes_in_flight_;
  if (!trace.booked || !trace.marked) Unplace(pod);
}

void Replay::OnRevised(const Event& event) {
  if (!revised_) return;
  if (event.kind == EventKind::kNodeEdited) {
    revised_->Revise(event.node, event.other);
    return;
  }
  const Resources growth = roster_.Request(event.pod, event.other) - roster_.Request(event.pod);
  revised_->Revise(event.pod, event.other);
  const PodTrace& trace = pods_[event.pod];
  if (trace.placed_on) nodes_[trace.placed_on].used += growth;
  if (trace.leaf == nullptr) return;
  for (const PromisedQueue& queue : PathOf{*trace.leaf}) {
    QueueTrace& totals = queues_[queue.index];
    (trace.placed_on ? totals.placed : totals.promised) += growth;
    if (trace.marked) totals.marked += growth;
    CompareWithMax(queue);
  }
}

void Replay::OnBooked(const Event& event) {
  PodTrace& trace = pods_[event.pod];
  if (std::exchange(trace.booked, true)) return;
  if (event.detail == 0) trace.chosen = now_;
  SetPromised(event.pod, {});
  if (const AppId app = roster().AppOf(event.pod)) {
    apps_[app].begun = true;
    if (roster().Spec(event.pod).placeholder) {
      apps_[app].most_placeholders = std::max(apps_[app].most_placeholders, ++apps_[app].placeholders);
    }
  }
  if (trace.ended != kNever) {
    ++pod_changes_in_flight_;
  } else if (!cluster_.pods[event.pod].node) {
    Place(event.pod, event.node);
  }
}

void Replay::OnUnbooked(PodId pod) {
  PodTrace& trace = pods_[pod];
  if (!std::exchange(trace.booked, false)) return;
  if (roster().Spec(pod).placeholder) {
    --apps_[roster().AppOf(pod)].placeholders;
    apps_[roster().AppOf(pod)].placeholder_left = now_;
  }
  if (trace.ended != kNever && !trace.marked) {
    --pod_changes_in_flight_;
    pod_change_arrived_ = now_;
  }
  if (!cluster_.pods[pod].HoldsRoom()) Unplace(pod);
}

void Replay::OnAppPlaced(const Event& event) {
  AppTrace& trace = apps_[event.app];
  const std::string& path = roster().Name(event.queue());
  if (event.detail != 0) promises_.NoteMadeByRule(path, ConfigIsInFlight(now_));
  if (!ConfigIsInFlight(now_)) promises_.NoteNewApplication(path);
  trace.leaf = &promises_.Leaf(path);
  queues_.resize(promises_.size());
  // The originator fixes the user and the gang. It need not be the oldest live pod: it may have gone already, and
  // after a restart the shim may pick any of the pods that were created in the same second.
  trace.first_pod = std::exchange(trace.unplaced_originator, {});
  trace.begun = trace.came_back = false;
  for (const PodId pod : trace.pods) {
    if (!cluster_.pods[pod].IsLive()) continue;
    if (!trace.first_pod) trace.first_pod = pod;
    // After a restart the placement rules run again, and may move running pods to another queue.
    const NodeId node = pods_[pod].placed_on;
    if (!node || pods_[pod].leaf == trace.leaf) continue;
    Unplace(pod);
    Place(pod, node);
  }
  if (!trace.pods.empty()) promises_.NoteNamespace(path, SubmitterOf(trace.pods.back()).quota);
}

void Replay::OnOriginatorChosen(PodId pod) {
  AppTrace& app = apps_[roster().AppOf(pod)];
  pods_[pod].originator = true;
  app.first_pod = app.unplaced_originator = pod;
  if (!roster().Spec(pod).gang) app.began_plain = true;
}

void Replay::OnSchedulerStopped() {
  for (AppTrace& app : apps_) app.unplaced_originator = {};
  for (NodeTrace& node : nodes_) node.reserved_by.clear();
  for (const PodId pod : pods_.ids()) {
    OnUnbooked(pod);
    SetMarked(pod, false);
    SetPromised(pod, {});
    pods_[pod].originator = false;
  }
}

void Replay::Promise(const QueueConfig* config) {
  if (config == nullptr) return;
  std::map<const PromisedQueue*, Resources> old_max;
  for (const auto& [path, queue] : promises_.by_path()) {
    if (queue.spec != nullptr) old_max.emplace(&queue, queue.max);
    // Quota preemption makes one attempt for each cut, so it owes nothing under a config that comes after that.
    Time& cut = queues_[queue.index].max_cut;
    if (now_ - queue.settings.quota_preemption_delay >= cut) cut = kNever;
  }
  promises_.Write(*config->DefaultPartition());
  queues_.resize(promises_.size());
  for (const auto& [path, queue] : promises_.by_path()) {
    const auto old = old_max.find(&queue);
    Time& cut = queues_[queue.index].max_cut;
    if (!promises_.config().quota_preemption_enabled || queue.spec == nullptr ||
        queue.settings.quota_preemption_delay == 0s) {
      cut = kNever;
    } else if (old != old_max.end() && IsCut(old->second, queue.max)) {
      // A further cut joins the attempt that is waiting.
      cut = std::min(cut, now_);
    }
    CompareWithMax(queue);
  }
  ++configs_in_flight_;
}

void Replay::Apply(const Event& event) {
  now_ = event.at;
  cluster_.Apply(event);
  // The core goes on counting the old size of a resized pod that is gone, until it hears of that.
  if (event.kind == EventKind::kUnbooked && !cluster_.pods[event.pod].Exists()) {
    news_.Apply({.kind = EventKind::kPodDeleted, .pod = event.pod, .at = event.at});
  } else if (event.kind != EventKind::kPodDeleted || !pods_[event.pod].booked) {
    news_.Apply(event);
  }
  switch (event.kind) {
    case EventKind::kNodeEdited:
    case EventKind::kPodResized:
      OnRevised(event);
      break;
    case EventKind::kPodCreated:
      OnCreated(event.pod);
      break;
    case EventKind::kPodDelivered:
      OnDelivered(event.pod);
      break;
    case EventKind::kPodBound:
      if (cluster_.pods[event.pod].IsLive()) Place(event.pod, event.node);
      break;
    case EventKind::kPodSucceeded:
    case EventKind::kPodFailed:
    case EventKind::kPodDeleted:
      OnEnded(event.pod);
      break;
    case EventKind::kCallStarted:
      pods_[event.pod].called = true;
      break;
    case EventKind::kDeleteRequested:
      pods_[event.pod].delete_requested = true;
      break;
    case EventKind::kNodeRemoved:
    case EventKind::kNodeCordoned:
      nodes_[event.node].was_closed = true;
      break;
    case EventKind::kConfigWritten:
      Promise(in_force_.OnWritten(*history_.configs[event.other]));
      break;
    case EventKind::kConfigApplied:
      configs_in_flight_ = std::max(configs_in_flight_ - 1, 0);
      if (cluster_.config > 0) config_applied_ = now_;
      break;
    case EventKind::kSchedulerStopped:
      OnSchedulerStopped();
      break;
    case EventKind::kSchedulerStarted:
      Promise(in_force_.OnSchedulerStarted());
      scheduler_started_ = now_;
      configs_in_flight_ = 0;
      break;
    case EventKind::kAppPlaced:
      OnAppPlaced(event);
      break;
    case EventKind::kAppEntered:
      if (event.As<AppState>() > AppState::kRunning) apps_[event.app].came_back = true;
      if (event.As<AppState>() != AppState::kRejected) break;
      InternQueuesOfRejectedGang(*this, event.app, promises_);
      queues_.resize(promises_.size());
      break;
    case EventKind::kOriginatorChosen:
      OnOriginatorChosen(event.pod);
      break;
    case EventKind::kReserved:
      nodes_[event.node].reserved_by.push_back(event.pod);
      apps_[roster().AppOf(event.pod)].begun = true;
      if (pods_[event.pod].promised_node) SetPromised(event.pod, event.node);
      break;
    case EventKind::kUnreserved:
      std::erase(nodes_[event.node].reserved_by, event.pod);
      // An asker that loses its reservation no longer counts on that node, but still counts in its queues.
      std::erase(nodes_[event.node].promised, event.pod);
      break;
    case EventKind::kBooked:
      OnBooked(event);
      break;
    case EventKind::kUnbooked:
      OnUnbooked(event.pod);
      break;
    case EventKind::kMarked:
      pods_[event.pod].ever_marked = true;
      pods_[event.pod].marked_for = event.asker();
      SetMarked(event.pod, true);
      break;
    case EventKind::kTriggered:
      SetPromised(event.pod, event.node);
      break;
    case EventKind::kAskRemoved:
    case EventKind::kTriggerWithdrawn:
      SetPromised(event.pod, {});
      break;
    default:
      break;
  }
}

}  // namespace ykchaos
