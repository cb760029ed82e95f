// What a scheduling cycle can be blamed for not having seen. The core takes in news while a cycle runs, so a cycle may
// find no room for the first ask, and find room for a later one that was freed in between. That is no wrong order.
#pragma once

#include "oracles/replay.h"

namespace ykchaos {

// Whether a kBooked event is surely the choice of a cycle, as opposed to news from the shim.
bool IsCycleResult(const Roster& roster, const Event& booked);

class CoreNews {
 public:
  explicit CoreNews(const Replay& replay) : replay_(replay), nodes_(replay.roster().nodes().size()) {}

  // To be called before the replay applies the event.
  void Apply(const Event& event);

  // Whether the cycle that made this placement began after the latest news of room, with no more on its way.
  bool CycleSawAllRoom(const Event& placement) const;
  // Whether it also began after the latest ask came or went. That has no bearing on the choice of a node.
  bool CycleSawAllAsks(const Event& placement) const { return !IsRecent(racing_ask_, placement.at); }
  // The latest release, if the core may still be taking it off the books of its node and its queues. Otherwise null.
  const Event* UnfinishedRelease(Time at) const;
  // Whether the core has surely registered the node, and was never told to leave it.
  bool KnowsAsOpen(NodeId node) const { return nodes_[node].registered && !replay_[node].was_closed; }
  // Whether only room, labels and taints decide which nodes can take the pod.
  bool KnowsWhereItFits(PodId pod) const;
  // Whether the shim and the core surely count the foreign pods that are on the node, and no pod that is not there.
  bool KnowsPodsOn(NodeId node, Time at) const;

 private:
  struct Node {
    bool registered = false;
    // The core has chosen it since it was last added or uncordoned.
    bool chosen = false;
    // It was added while the scheduler ran, and has not been chosen since.
    bool is_new = false;
    // The ended foreign pods that the core is not known to have released. A binary never shows that it has.
    int foreign_ended = 0;
    Time foreign_came = kLongAgo;
    // The core has taken a live pod off it, as after a failed bind. The shim may go on counting that pod.
    bool lost_a_pod = false;
  };

  bool IsRecent(Time then, Time now) const { return now <= then + replay_.history().unseen_lag; }
  bool MayMeetACycle(Time at) const;
  void OnNews(Time at, Time& racing);
  void OnResult(const Event& event);
  void OnPodEnded(PodId pod);

  const Replay& replay_;
  IdVector<NodeId, Node> nodes_;
  // The last time at which the core took in news, or a cycle had a result.
  Time busy_ = kLongAgo;
  // The last news of each kind that may have come in the middle of a cycle, unless a cycle has ended since.
  Time racing_room_ = kLongAgo;
  Time racing_ask_ = kLongAgo;
  // The last release, unless the core was idle when it came.
  Event racing_release_ = {.kind = EventKind::kUnbooked, .at = kLongAgo};
  Event unreserved_ = {.kind = EventKind::kUnreserved, .at = kLongAgo};
};

}  // namespace ykchaos
