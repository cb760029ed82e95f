// Which changes to nodes, and which resizes, the scheduler may not have heard of yet.
#pragma once

#include <set>

#include "oracles/event.h"

namespace ykchaos {

class NewsInFlight {
 public:
  // `lag` is History::unseen_lag.
  explicit NewsInFlight(Duration lag) : lag_(lag) {}

  void Apply(const Event& event);

  // Whether an edit of a node or a resize of a pod was on its way at any time from `since` until now.
  bool HadRevision(Time since) const {
    return !edited_.empty() || !resized_.empty() || since < revision_arrived_ + lag_;
  }
  // The same for a node that came or went.
  bool HadNodeChange(Time since) const { return !changed_.empty() || since < node_arrived_ + lag_; }

 private:
  Duration lag_;
  std::set<NodeId> changed_;
  std::set<NodeId> edited_;
  std::set<PodId> resized_;
  bool has_started_ = false;
  Time revision_arrived_ = kLongAgo;
  Time node_arrived_ = kLongAgo;
};

}  // namespace ykchaos
