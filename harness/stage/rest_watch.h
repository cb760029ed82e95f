// Knows how long a run must have been quiet before it may be judged, and when to give up waiting for that.
#pragma once

#include "core/model/application.h"
#include "core/model/config_in_force.h"
#include "harness/stage/run.h"
#include "oracles/promised_queues.h"
#include "oracles/storm_meter.h"

namespace ykchaos {

class RestWatch {
 public:
  explicit RestWatch(const Run& run);

  void Observe(const Event& event);

  // The earliest time at which every waiting ask has had another try since the last change.
  Time QuietAt();
  bool IsStorm() const { return storm_.IsStorm(); }

 private:
  struct App {
    QueueId queue;
    Time completing_since = kLongAgo;
  };

  void TakeConfig(const QueueConfig* config, Time at);

  const Run& run_;
  Duration least_quiet_;
  ConfigInForce config_;
  StormMeter storm_;
  PromisedQueues queues_;
  IdVector<AppId, App> apps_;
  Time last_change_{};
  // When a quota deadline may last have been set.
  Time last_quota_change_ = kLongAgo;
  Time last_completion_ = kLongAgo;
  // A backoff that has begun outlasts the reload that removes its property.
  Time old_backoffs_end_ = kLongAgo;
};

// How long after its last step a run may take to come to rest. It grows with the scenario's pods and durations.
Duration RestBudget(const Scenario& scenario);

}  // namespace ykchaos
