// The live target: a scenario on the user's own scheduler binary, a real kube-apiserver and etcd. Linux only.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "harness/scenario/scenario.h"
#include "harness/stage/recording.h"

namespace ykchaos {

struct LivePrograms {
  // An empty path for etcd or the API server means: look for it. Throws std::runtime_error with the cure.
  static LivePrograms Find(const std::filesystem::path& scheduler, const std::filesystem::path& etcd = {},
                           const std::filesystem::path& api_server = {});

  std::filesystem::path scheduler;
  std::filesystem::path etcd;
  std::filesystem::path api_server;
};

struct LiveOptions {
  LivePrograms programs;
  // NAME=VALUE, for the scheduler.
  std::vector<std::string> environment;
  // Off for a scheduler that is not YuniKorn. The rules that need its books are then not checked.
  bool has_rest_api = true;
  // The run is out of time by then, whatever its scenario's own budget.
  Time time_limit = kNever;
};

struct LiveRecording {
  Recording recording;
  std::string scheduler_log;
  // The last reply of /debug/fullstatedump, and the API server's pods just after it.
  std::string state_dump;
  std::string pod_list;
};

// Throws BadValue if Kubernetes would refuse one of the scenario's objects.
void RequirePlayableLive(const Scenario& scenario);

// Lets the processes that are forked after this take turns to start their control planes.
// Throws std::runtime_error, with the cure, if runs cannot be isolated here.
void PrepareLiveRuns();

// Forks, so no other thread may exist. The seed drives the faults; the rest is up to the real programs.
// Throws std::runtime_error if the run cannot be isolated, a program does not start, or ykchaos is interrupted.
LiveRecording PlayLive(const Scenario& scenario, std::uint64_t seed, const LiveOptions& options);

}  // namespace ykchaos
