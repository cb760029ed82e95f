// The kubelets of all nodes. They admit pods by what really runs, and stop them after their grace.
#pragma once

#include <map>
#include <vector>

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
  // The pod has a finalizer, which is taken off this long after it would have gone.
  void SetLinger(PodId pod, Duration wait) { lingering_[pod] = wait; }
  bool IsBusy() const { return chores_ > 0; }

 private:
  struct Machine {
    bool powered = false;
    Resources used;
    std::vector<PodId> with_host_ports;
    // The pods whose resize waits for room.
    std::vector<PodId> deferred;
  };
  using Chore = void (Kubelets::*)(PodId);

  // At the first look at the pods that is `wait` or more from now.
  void Plan(Chore chore, PodId pod, Duration wait);
  void Admit(PodId pod);
  void Release(PodId pod);
  void GrantResizes(NodeId node);
  void BeginStopping(PodId pod);
  void Remove(PodId pod);
  void PowerOn(NodeId node);

  Run& run_;
  Cluster& cluster_;
  Beat looks_;
  Channel calls_;
  int chores_ = 0;
  IdVector<NodeId, Machine> nodes_;
  // What each running pod has of its node. Null for any other pod.
  IdVector<PodId, const Resources*> granted_;
  std::map<PodId, Duration> lingering_;
};

}  // namespace ykchaos
