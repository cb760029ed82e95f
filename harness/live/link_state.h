// The state of the scheduler's link to the API server, which the proxy's parts share under the run's lock.
#pragma once

#include <cstdint>
#include <thread>

#include "harness/live/http_client.h"
#include "harness/live/pod_mirror.h"
#include "harness/live/shared_run.h"

namespace ykchaos {

struct Link {
  // Without the lock. Returns false if the scheduler of that life was stopped meanwhile.
  bool WaitOutOutage(std::uint64_t of_life) {
    while (true) {
      if (const SharedRun::Lock lock = shared.Enter(); !cut_off || life != of_life) return life == of_life;
      std::this_thread::sleep_for(10ms);
    }
  }

  SharedRun& shared;
  HttpClient& api;
  PodMirror& pods;

  bool cut_off = false;
  // Counts the scheduler's restarts. What an earlier life had in flight is dropped.
  std::uint64_t life = 0;
  // Calls and watch events that the proxy holds.
  int in_flight = 0;
  Time last_failure = kLongAgo;
  // Pod and node watches, which a scheduler needs before it can start.
  int watches_opened = 0;
  IdVector<PodId, char> delivered;
};

}  // namespace ykchaos
