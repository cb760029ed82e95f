// A scenario as manifests and a script of kubectl commands, which need nothing of ykchaos.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/scenario/scenario.h"

namespace ykchaos {

inline constexpr const char* kExportScript = "reproduce.sh";

// What the model makes of the scenario.
struct Forecast {
  // When the run is at rest.
  Time end{};
  // What to look for, in sentences.
  std::vector<std::string> signs;
};

// The text of each file, by its name. The scenario must be playable on a binary.
std::map<std::string, std::string> ExportOf(const Scenario& scenario, const Forecast& forecast);

}  // namespace ykchaos
