// The tight two-queue cluster: `low` can fill it, and then a wave in `high` can run only by preempting.
#pragma once

#include "harness/scenario/scenario.h"

namespace ykchaos {

// Sizes are whole CPUs, and 0 leaves a guarantee or a max unset. The defaults are configs/tight-two-queue.yaml.
struct TightTwoQueue {
  QueueConfig Config() const;

  // `low` fills all that it may with pods of one CPU and 1Gi. At `wave_at` the pods of `high` come, with priority 100.
  // The scenario requires preemption.
  Scenario WaveScenario(int wave, Time wave_at = 6s) const;

  int nodes = 4;
  int node_cpus = 4;
  int low_guarantee = 4;
  int low_max = 16;
  int high_guarantee = 8;
  int high_max = 16;
  Duration preemption_delay = 1s;
};

}  // namespace ykchaos
