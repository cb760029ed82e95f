#include "oracles/backlog.h"

#include <algorithm>

#include "oracles/waiting.h"

namespace ykchaos {

Backlog::Backlog(const Replay& replay)
    : replay_(replay), asks_(replay.roster().pods().size()), apps_(replay.roster().apps().end().index) {}

const Resources& Backlog::Booked(const PromisedQueue& queue) const {
  static constexpr Resources kNothing;
  return queue.index < queues_.size() ? queues_[queue.index] : kNothing;
}

bool Backlog::MayBackOff(AppId app) const {
  const PromisedQueue* leaf = replay_[app].leaf;
  return apps_[app].had_backoff || (leaf != nullptr && leaf->settings.backoff_threshold > 0);
}

void Backlog::NoteSent(PodId pod) {
  Time& oldest = apps_[replay_.roster().AppOf(pod)].oldest_pod;
  oldest = std::min(oldest, replay_.cluster().pods[pod].created);
}

void Backlog::AddAsk(PodId pod, Time at) {
  // The asks of a group mostly come together. If they do not, the group gets a second entry, which does no harm.
  constexpr std::size_t kLatestGroups = 8;
  const IdVector<PodId, PodEntry>& pods = replay_.roster().pods();
  asks_[pod].since = at;
  NoteSent(pod);
  if (IsMember(pods[pod].group->spec)) members_.push_back(pod);
  for (std::size_t back = 1; back <= std::min(groups_.size(), kLatestGroups); ++back) {
    std::vector<PodId>& asks = groups_[groups_.size() - back].asks;
    if (pods[asks.front()].group != pods[pod].group) continue;
    asks.push_back(pod);
    return;
  }
  groups_.push_back({{pod}});
}

void Backlog::Charge(PodId pod, const Resources& request, bool add) {
  const AppId app = replay_.roster().AppOf(pod);
  if (!app || replay_[app].leaf == nullptr) return;
  const auto charge = [&](Resources& total) { add ? total += request : total -= request; };
  if (add) NoteSent(pod);
  charge(apps_[app].booked);
  queues_.resize(replay_.queues().size());
  for (const PromisedQueue& queue : PathOf{*replay_[app].leaf}) {
    // Root has no sibling to be compared with.
    if (queue.parent != nullptr) charge(queues_[queue.index]);
  }
}

void Backlog::Apply(const Event& event) {
  const Roster& roster = replay_.roster();
  switch (event.kind) {
    case EventKind::kAskAdded:
      AddAsk(event.pod, event.at);
      break;
    case EventKind::kAskRemoved:
      asks_[event.pod] = {};
      break;
    case EventKind::kBooked:
      asks_[event.pod] = {};
      if (!replay_[event.pod].booked) Charge(event.pod, roster.Request(event.pod), true);
      break;
    case EventKind::kUnbooked:
      if (replay_[event.pod].booked) Charge(event.pod, roster.Request(event.pod), false);
      break;
    case EventKind::kPodResized:
      if (!replay_[event.pod].booked) break;
      Charge(event.pod, roster.Request(event.pod), false);
      Charge(event.pod, roster.Request(event.pod, event.other), true);
      break;
    case EventKind::kReserved:
    case EventKind::kUnreserved:
      asks_[event.pod].reserving = event.kind == EventKind::kReserved;
      break;
    case EventKind::kAppPlaced:
      apps_[event.app] = {};
      break;
    case EventKind::kAppEntered:
      apps_[event.app].running = event.As<AppState>() == AppState::kRunning;
      break;
    case EventKind::kConfigWritten:
      for (const AppId app : apps_.ids()) apps_[app].had_backoff = MayBackOff(app);
      break;
    case EventKind::kSchedulerStopped:
      std::ranges::fill(asks_, Ask());
      queues_.clear();
      groups_.clear();
      members_.clear();
      break;
    default:
      break;
  }
}

std::vector<PodId> Backlog::WaitingAsks() {
  std::vector<PodId> waiting;
  for (Group& group : groups_) {
    while (group.first < group.asks.size() && asks_[group.asks[group.first]].since == kNever) ++group.first;
    if (group.first < group.asks.size()) waiting.push_back(group.asks[group.first]);
  }
  std::erase_if(groups_, [](const Group& group) { return group.first == group.asks.size(); });
  return waiting;
}

bool Backlog::MaySwap() {
  // A member whose bind failed is asked for again after a restart, so an earlier choice does not count.
  std::erase_if(members_, [&](PodId member) {
    return replay_[member].chosen != kNever && replay_[member].chosen >= replay_.scheduler_started();
  });
  return std::ranges::any_of(members_,
                             [&](PodId member) { return replay_[replay_.roster().AppOf(member)].placeholders > 0; });
}

}  // namespace ykchaos
