#include "oracles/requirements.h"

#include <algorithm>

namespace ykchaos {
namespace {

// Tells whether, after a mark, the victim's queue ever used less and the asker's queue ever used more. It counts the
// pods that really run.
class UsageTrend {
 public:
  UsageTrend(const History& history, const Event& mark) : roster_(history.roster), mark_(mark) {
    IdVector<AppId, QueueId> queue_of;
    IdVector<PodId, char> running(roster_.pods().size());
    for (const Event& event : history.events) {
      if (event.kind == EventKind::kAppPlaced) queue_of.Ensure(event.app) = event.queue();
      const bool starts = event.kind == EventKind::kPodStarted;
      const bool ends = event.kind == EventKind::kPodDeleted || event.kind == EventKind::kPodSucceeded ||
                        event.kind == EventKind::kPodFailed;
      if ((!starts && !ends) || std::exchange(running[event.pod], starts ? 1 : 0) == (starts ? 1 : 0)) continue;
      if (event.at >= mark.at) Count(queue_of, event.pod, starts);
    }
  }

  bool victims_fell() const { return victims_fell_; }
  bool askers_rose() const { return askers_rose_; }

 private:
  void Count(const IdVector<AppId, QueueId>& queue_of, PodId pod, bool starts) {
    const auto queue = [&](PodId of) {
      return queue_of.Contains(roster_.AppOf(of)) ? queue_of[roster_.AppOf(of)] : QueueId();
    };
    for (const auto& [party, change] : {std::pair(mark_.pod, &victims_change_), {mark_.asker(), &askers_change_}}) {
      if (queue(pod) != queue(party)) continue;
      *change = starts ? *change + roster_.Request(pod) : *change - roster_.Request(pod);
    }
    victims_fell_ = victims_fell_ || !victims_change_.NegativeTypes().empty();
    askers_rose_ = askers_rose_ || !askers_change_.PositiveTypes().empty();
  }

  const Roster& roster_;
  const Event& mark_;
  Resources victims_change_;
  Resources askers_change_;
  bool victims_fell_ = false;
  bool askers_rose_ = false;
};

std::string LackOfPreemption(const History& history, const ClusterState& cluster) {
  std::string lack = "no pod was deleted after a PREEMPTED_BY_SCHEDULER release for an ask";
  for (const Event& mark : Evictions(history, cluster)) {
    if (!mark.asker()) continue;
    if (!cluster.pods[mark.asker()].node) {
      lack = "victims were deleted, but no ask that marked one came to run";
      continue;
    }
    const UsageTrend trend(history, mark);
    if (trend.victims_fell() && trend.askers_rose()) return "";
    lack = trend.victims_fell() ? "the usage of the asking queue never rose"
                                : "the usage of the victims' queue never fell";
  }
  return lack;
}

bool SomeAppEntered(const History& history, AppState state) {
  return std::ranges::any_of(history.events, [&](const Event& event) {
    return event.kind == EventKind::kAppEntered && event.As<AppState>() == state;
  });
}

bool SomeGangStarted(const History& history) {
  IdVector<AppId, char> had_placeholder;
  return std::ranges::any_of(history.events, [&](const Event& event) {
    if (event.kind != EventKind::kPodBound || history.roster.Spec(event.pod).task_group.empty()) return false;
    char& had = had_placeholder.Ensure(history.roster.AppOf(event.pod));
    if (!history.roster.Spec(event.pod).placeholder) return had != 0;
    had = 1;
    return false;
  });
}

}  // namespace

std::vector<Event> Evictions(const History& history, const ClusterState& cluster) {
  IdVector<PodId, const Event*> marks(history.roster.pods().size());
  std::vector<Event> evictions;
  for (const Event& event : history.events) {
    if (event.kind == EventKind::kMarked) marks[event.pod] = &event;
    const bool deletes = event.kind == EventKind::kCallStarted && event.As<Call>() == Call::kDelete;
    if (deletes && marks[event.pod] != nullptr && cluster.pods[event.pod].state == PodState::kDeleted) {
      evictions.push_back(*std::exchange(marks[event.pod], nullptr));
    }
  }
  return evictions;
}

std::string WhatIsLacking(Requirement requirement, const History& history, const Snapshot& snapshot) {
  const auto unless = [](bool met, const char* lack) { return met ? "" : lack; };
  const IdVector<PodId, ClusterPod>& pods = snapshot.cluster.pods;
  switch (requirement) {
    case Requirement::kPreemption:
      return LackOfPreemption(history, snapshot.cluster);
    case Requirement::kEviction:
      return unless(!Evictions(history, snapshot.cluster).empty(), "no victim was deleted");
    case Requirement::kNoEviction:
      return unless(std::ranges::count(history.events, EventKind::kMarked, &Event::kind) == 0, "a victim was marked");
    case Requirement::kWaiting:
      return unless(std::ranges::any_of(pods, &ClusterPod::Waits), "no pod waits at the end");
    case Requirement::kUnschedulable:
      return unless(std::ranges::any_of(pods, &ClusterPod::unschedulable), "no pod was reported Unschedulable");
    case Requirement::kGangStarted:
      return unless(SomeGangStarted(history), "no member of a gang was placed after a placeholder");
    case Requirement::kGangResumed:
      return unless(SomeAppEntered(history, AppState::kResuming), "no Soft gang fell back");
    case Requirement::kGangFailed:
      return unless(SomeAppEntered(history, AppState::kFailing), "no Hard gang failed");
  }
  return "";
}

}  // namespace ykchaos
