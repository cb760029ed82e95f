// Works out the figures of each queue from a run's events.
#pragma once

#include <vector>

#include "oracles/queue_figures.h"
#include "oracles/replay.h"

namespace ykchaos {

class FigureMeter {
 public:
  explicit FigureMeter(const Replay& replay) : replay_(replay), pods_(replay.roster().pods().size()) {}

  // To be called after the replay has applied the event.
  void Observe(const Event& event);
  FiguresByQueue Finish(Time end);

 private:
  struct Pod {
    Time bound = kNever;
    Time started = kNever;
    Time gone = kNever;
    // Where it is counted as waiting, and for which types.
    const PromisedQueue* waits_in = nullptr;
    TypeSet types;
  };
  struct Queue {
    // How many of its waiting pods request each type.
    std::array<int, kMaxResourceTypes> waiting{};
    Time under_since = kNever;
    Duration under{};
  };

  bool IsMeasured(PodId pod) const;
  void Recount(PodId id, Time at);
  void CountAsWaiting(const Pod& pod, int change, Time at);
  void Review(const PromisedQueue& queue, Time at);
  Queue& StateOf(const PromisedQueue& queue);
  void AddWaits(Time end, FiguresByQueue& figures) const;
  void AddEvictions(FiguresByQueue& figures) const;

  const Replay& replay_;
  IdVector<PodId, Pod> pods_;
  std::vector<Queue> queues_;
};

}  // namespace ykchaos
