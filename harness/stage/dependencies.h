// Starts and ends submits as others allow: `needs`, `endsWith` and `series`. That is what the operators of Ray and
// Kubeflow do, and a CronJob's concurrencyPolicy.
#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "harness/stage/run.h"
#include "harness/stage/workloads.h"

namespace ykchaos {

class Dependencies {
 public:
  Dependencies(const Run& run, Workloads& workloads);
  Dependencies(const Dependencies&) = delete;

  // The submit's step has come.
  void Take(const Submit& submit);

 private:
  struct Series {
    const Submit* current = nullptr;
    const Submit* waiting = nullptr;
    Time waiting_since{};
  };

  void Review(const Submit& changed);
  void MoveOn(Series& series);
  void StartIfReady(const Submit& submit);

  const Run& run_;
  Workloads& workloads_;
  // By a submit's name: those that need it, or end with it.
  std::map<std::string_view, std::vector<const Submit*>> dependants_;
  std::map<std::string_view, Series> series_;
  // Their turn has come, and they wait only for what they need.
  std::set<const Submit*> due_;
};

}  // namespace ykchaos
