// The kubelets of all nodes. They admit pods by what really runs, and stop them after their grace.
#pragma once

#include "harness/stage/cluster.h"
#include "harness/stage/run.h"

namespace ykchaos {

class Kubelets {
 public:
  Kubelets(Run& run, Cluster& cluster);

  void Observe(const Event& event);
  // The machine is gone, and not only its Node object. Its pods neither start nor stop from now on.
  void PowerOff(NodeId node) { nodes_[node].powered = false; }
  bool IsPowered(NodeId node) const { return nodes_[node].powered; }
  bool IsBusy() const { return chores_ > 0; }

 private:
  struct Machine {
    bool powered = false;
    Resources used;
  };
  using Chore = void (Kubelets::*)(PodId);

  // At the first look at the pods that is `wait` or more from now.
  void Plan(Chore chore, PodId pod, Duration wait);
  void Admit(PodId pod);
  void BeginStopping(PodId pod);
  void Remove(PodId pod);
  void PowerOn(NodeId node);

  Run& run_;
  Cluster& cluster_;
  Beat looks_;
  Channel calls_;
  int chores_ = 0;
  IdVector<NodeId, Machine> nodes_;
  IdVector<PodId, char> admitted_;
};

}  // namespace ykchaos
