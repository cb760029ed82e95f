// A recording as a JSON file, with its scenario inside, so that it can be judged again later.
#pragma once

#include <string>

#include "harness/scenario/scenario.h"
#include "harness/stage/recording.h"
#include "harness/verdict/conclusion.h"

namespace ykchaos {

inline constexpr int kRecordingVersion = 1;

struct StoredRun {
  Scenario scenario;
  RunLabel label;
  Recording recording;
  // The copy of the scenario that lies beside the recording.
  std::string scenario_file;
};

std::string RecordingToJson(const Scenario& scenario, const RunLabel& label, const Recording& recording);

// Throws InputError, which names `file`.
StoredRun RecordingFromJson(const std::string& text, const std::string& file);

}  // namespace ykchaos
