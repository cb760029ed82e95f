// Everything around the scheduler that is the same on both targets: the steps, the kubelets, the controllers, and the
// decision that the run is over.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/stage/cluster.h"
#include "harness/stage/controllers.h"
#include "harness/stage/director.h"
#include "harness/stage/kubelets.h"
#include "harness/stage/recording.h"
#include "harness/stage/rest_watch.h"
#include "harness/stage/run.h"

namespace ykchaos {

class Stage {
 public:
  // Observes `run` from now on, so it must come before the first event.
  Stage(Run& run, Cluster& cluster);
  Stage(const Stage&) = delete;

  // Writes the first config and creates the first nodes.
  void SetUpCluster();
  // Time 0.
  void Start();

  const std::optional<Ending>& ending() const { return ending_; }
  // Takes back an ending at rest that turned out too early. Once the time for that is used up, the run is out of time.
  void Resume();
  // Moves the history out of the run, which must have ended.
  Recording Wrap(std::optional<SchedulerBooks> books);

 private:
  std::vector<std::string> Omissions() const;
  void Observe(const Event& event);
  bool IsOutOfTime() const;
  void CheckForRest();

  Run& run_;
  Cluster& cluster_;
  Kubelets kubelets_;
  Controllers controllers_;
  Director director_;
  RestWatch rest_;
  Duration budget_;
  Time last_outside_work_{};
  std::optional<Ending> ending_;
};

}  // namespace ykchaos
