#include "oracles/core_news.h"

#include "oracles/waiting.h"

namespace ykchaos {

// A gang's member is mostly booked when the shim says that its placeholder is gone.
bool IsCycleResult(const Roster& roster, const Event& booked) {
  const PodSpec& spec = roster.Spec(booked.pod);
  return booked.detail == 0 && !spec.foreign && !IsMember(spec);
}

// An idle core runs a cycle every 100 ms. So with a longer lag than that, no news can be placed between two cycles.
bool CoreNews::MayMeetACycle(Time at) const {
  constexpr Duration kIdleCyclePeriod = 100ms;
  return replay_.history().unseen_lag >= kIdleCyclePeriod || IsRecent(busy_, at);
}

void CoreNews::OnNews(Time at, Time& racing) {
  if (MayMeetACycle(at)) racing = at;
  busy_ = at;
}

// A result ends its cycle, so the next one begins after all the news so far.
void CoreNews::OnResult(const Event& event) {
  racing_room_ = racing_ask_ = kLongAgo;
  busy_ = event.at;
  // A DaemonSet pod gets its node even while that is closed to others.
  if (replay_.roster().Spec(event.pod).daemon) return;
  Node& node = nodes_[event.node];
  node.registered = node.chosen = true;
  node.is_new = false;
}

void CoreNews::OnPodEnded(PodId pod) {
  const PodTrace& trace = replay_[pod];
  if (trace.placed_on && trace.ended == kNever && replay_.roster().Spec(pod).foreign)
    ++nodes_[trace.placed_on].foreign_ended;
}

void CoreNews::Apply(const Event& event) {
  const Roster& roster = replay_.roster();
  switch (event.kind) {
    case EventKind::kBooked:
      if (IsCycleResult(roster, event)) {
        OnResult(event);
      } else {
        OnNews(event.at, racing_room_);
      }
      break;
    case EventKind::kReserved:
      OnResult(event);
      break;
    case EventKind::kUnreserved:
      unreserved_ = event;
      break;
    case EventKind::kUnbooked:
      if (roster.Spec(event.pod).foreign && replay_[event.pod].ended != kNever) --nodes_[event.node].foreign_ended;
      if (event.node && replay_[event.pod].ended == kNever) nodes_[event.node].lost_a_pod = true;
      if (MayMeetACycle(event.at)) racing_release_ = event;
      OnNews(event.at, racing_room_);
      break;
    case EventKind::kAskAdded:
    case EventKind::kAskRemoved:
    case EventKind::kAppPlaced:
      OnNews(event.at, racing_ask_);
      break;
    case EventKind::kPodDelivered:
      if (const NodeId node = roster.pods()[event.pod].OwnNode(); node && roster.Spec(event.pod).foreign)
        nodes_[node].foreign_came = event.at;
      break;
    case EventKind::kPodSucceeded:
    case EventKind::kPodFailed:
    case EventKind::kPodDeleted:
      OnPodEnded(event.pod);
      break;
    case EventKind::kNodeAdded:
    case EventKind::kNodeUncordoned:
      nodes_[event.node].chosen = false;
      if (event.kind == EventKind::kNodeAdded) nodes_[event.node].is_new = true;
      break;
    case EventKind::kSchedulerStarted:
      // It lists the nodes and the pods before its first cycle.
      for (const NodeId node : nodes_.ids()) {
        const ClusterNode& state = replay_.cluster().nodes[node];
        nodes_[node] = {.registered = state.exists, .chosen = state.exists && !state.cordoned};
      }
      break;
    default:
      break;
  }
}

bool CoreNews::CycleSawAllRoom(const Event& placement) const {
  const Time at = placement.at;
  // No event shows when the core hears of a node, so that news may be as fresh as its first placement.
  // It hears of a new node twice. The first message starts a cycle, and the one that opens the node may meet it.
  const Node& node = nodes_[placement.node];
  const bool node_is_news = node.is_new || (!node.chosen && MayMeetACycle(at));
  // The cycle itself may have ended the reservation that had kept other asks away.
  const bool was_reserved =
      IsRecent(unreserved_.at, at) && (unreserved_.node == placement.node || unreserved_.pod == placement.pod);
  return !IsRecent(racing_room_, at) && !node_is_news && !was_reserved && !replay_.ConfigIsInFlight(at) &&
         !replay_.news().HadRevision(at) && !replay_.PodChangeIsInFlight(kNever);
}

const Event* CoreNews::UnfinishedRelease(Time at) const {
  return IsRecent(racing_release_.at, at) ? &racing_release_ : nullptr;
}

// The shim judges ports and affinity by a cache of its own, whose news the core's events do not show.
bool CoreNews::KnowsWhereItFits(PodId pod) const {
  const PodSpec& spec = replay_.roster().Spec(pod);
  return spec.host_ports.empty() && !spec.relations.HasTerms() && replay_.shunning() == 0;
}

bool CoreNews::KnowsPodsOn(NodeId node, Time at) const {
  return nodes_[node].foreign_ended == 0 && !nodes_[node].lost_a_pod && !IsRecent(nodes_[node].foreign_came, at);
}

}  // namespace ykchaos
