// The cluster's controllers: those of the workloads, and one that clears away the pods of nodes that stay absent.
#pragma once

#include <map>

#include "harness/stage/cluster.h"
#include "harness/stage/dependencies.h"
#include "harness/stage/run.h"
#include "harness/stage/workloads.h"

namespace ykchaos {

class Controllers {
 public:
  Controllers(Run& run, Cluster& cluster)
      : run_(run),
        cluster_(cluster),
        calls_(run.loop, Owner::kCluster),
        workloads_(run, cluster, calls_),
        dependencies_(run, workloads_) {}

  // For a submit that may be held back, when its step comes.
  void Hand(const Submit& submit) { dependencies_.Take(submit); }
  void Observe(const Event& event);
  bool IsBusy() const { return calls_.IsBusy() || workloads_.IsBusy() || !collect_at_.empty(); }

 private:
  void WatchAbsentNode(NodeId node);
  void CollectPodsOf(NodeId node);

  Run& run_;
  Cluster& cluster_;
  Channel calls_;
  Workloads workloads_;
  Dependencies dependencies_;
  std::map<NodeId, Time> collect_at_;
};

}  // namespace ykchaos
