// What makes further pods of a submit as its first ones run: a Job, a StatefulSet and a Spark driver.
#pragma once

#include <vector>

#include "harness/stage/cluster.h"
#include "harness/stage/run.h"

namespace ykchaos {

class Workloads {
 public:
  Workloads(Run& run, Cluster& cluster, Channel& calls);

  void Observe(const Event& event);
  // Nobody would create it again.
  bool HasLostItsDriver(PodId pod) const;

 private:
  void Create(const Submit& submit);
  void EndExecutors(const Submit& executors);

  Run& run_;
  Cluster& cluster_;
  Channel& calls_;
  struct Workload {
    const Submit* submit;
    int created = 0;
    PodId driver;
  };
  // Only the submits that need any of this.
  std::vector<Workload> workloads_;
};

}  // namespace ykchaos
