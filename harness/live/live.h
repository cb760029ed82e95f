// The live target: a scenario on the user's own scheduler binary, a real kube-apiserver and etcd. Linux only.
#pragma once

#include <cstdint>
#include <filesystem>

#include "harness/real/binary_run.h"

namespace ykchaos {

struct ControlPlanePrograms {
  // An empty path means: look for it. Throws std::runtime_error with the remedy.
  static ControlPlanePrograms Find(const std::filesystem::path& etcd = {},
                                   const std::filesystem::path& api_server = {});

  std::filesystem::path etcd;
  std::filesystem::path api_server;
};

// Lets the processes that are forked after this take turns to start their control planes.
// Throws std::runtime_error, with the remedy, if runs cannot be isolated here.
void PrepareLiveRuns();

// Forks, so no other thread may exist. The seed drives the faults; the rest is up to the real programs.
// Throws std::runtime_error if the run cannot be isolated, a program does not start, or ykchaos is interrupted.
BinaryRecording PlayLive(const Scenario& scenario, std::uint64_t seed, const BinaryOptions& options,
                         const ControlPlanePrograms& programs);

}  // namespace ykchaos
