// What the core has to choose from, by its own events: the asks that wait, and what each application and queue holds.
// An order is judged by this and not by the cluster, so that a pod which the core has lost breaks only the rules of P3.
#pragma once

#include <vector>

#include "oracles/replay.h"

namespace ykchaos {

class Backlog {
 public:
  explicit Backlog(const Replay& replay);

  // To be called before the replay applies the event.
  void Apply(const Event& event);

  // One waiting ask of each group of like pods. It is the one that the core has known longest.
  std::vector<PodId> WaitingAsks();
  // How many entries WaitingAsks and MaySwap have to look at.
  std::size_t size() const { return groups_.size() + members_.size(); }
  // Whether a gang's member may be waiting for its placeholder to go. A binary does not show when that begins, although
  // the member then leaves the pending asks, and may take room on another node.
  bool MaySwap();

  Time AskedAt(PodId pod) const { return asks_[pod].since; }
  bool HoldsReservation(PodId pod) const { return asks_[pod].reserving; }
  const Resources& Booked(AppId app) const { return apps_[app].booked; }
  const Resources& Booked(const PromisedQueue& queue) const;
  // When the oldest pod that the core has been sent for the application was created.
  Time OldestPod(AppId app) const { return apps_[app].oldest_pod; }
  bool IsRunning(AppId app) const { return apps_[app].running; }
  // Whether its leaf has a backoff, or had one. A backoff that has begun outlasts the reload that removes it.
  bool MayBackOff(AppId app) const;

 private:
  struct Ask {
    // kNever unless it is pending.
    Time since = kNever;
    bool reserving = false;
  };
  struct App {
    Resources booked;
    Time oldest_pod = kNever;
    bool running = false;
    bool had_backoff = false;
  };
  // The asks of one PodGroup, in the order in which they came. Those before `first` wait no longer.
  struct Group {
    std::vector<PodId> asks;
    std::size_t first = 0;
  };

  void AddAsk(PodId pod, Time at);
  void NoteSent(PodId pod);
  void Charge(PodId pod, const Resources& request, bool add);

  const Replay& replay_;
  IdVector<PodId, Ask> asks_;
  IdVector<AppId, App> apps_;
  std::vector<Resources> queues_;
  std::vector<Group> groups_;
  // The members of gangs that the core has been sent. MaySwap drops those that it has placed.
  std::vector<PodId> members_;
};

}  // namespace ykchaos
