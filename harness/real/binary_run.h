// What goes into a run on a real scheduler binary, and what comes out, on the virtual and on the live target.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "harness/scenario/scenario.h"
#include "harness/stage/recording.h"

namespace ykchaos {

struct BinaryOptions {
  std::filesystem::path scheduler;
  // NAME=VALUE, for the scheduler.
  std::vector<std::string> environment;
  // Off for a scheduler that is not YuniKorn. The rules that need its books are then not checked.
  bool has_rest_api = true;
  // The run is out of time by then, whatever its scenario's own budget.
  Time time_limit = kNever;
  // Whether to bring back the log, the state dump and the pod list; or the log alone.
  bool keeps_files = false;
  bool keeps_log = false;
  // Whether to bring back the blocks that a `-cover` build has reached. Only the virtual target does.
  bool measures_coverage = false;
  // Whether to fill in Recording::published. Only the virtual target does.
  bool reads_published = false;
};

struct BinaryRecording {
  Recording recording;
  // The last reply of /debug/fullstatedump, and the API server's pods just after it.
  std::string state_dump;
  std::string pod_list;
  // The meta file of a `-cover` build, which names its blocks.
  std::string cover_meta;
};

// Throws BadValue if Kubernetes would refuse one of the scenario's objects.
void RequirePlayableOnBinary(const Scenario& scenario);

// Throws BadValue if the scenario needs what the release of that binary lacks.
void RequireKnownToRelease(const Scenario& scenario, const std::filesystem::path& scheduler);

bool IsProgram(const std::filesystem::path& path);

// The absolute path. Throws std::runtime_error, with the remedy, if it is no program.
std::filesystem::path FindScheduler(const std::filesystem::path& path);

// Calls `play` through RunIsolated, and brings its result back to this process.
BinaryRecording PlayIsolated(const Scenario& scenario, const BinaryOptions& options,
                             const std::function<BinaryRecording()>& play);

}  // namespace ykchaos
