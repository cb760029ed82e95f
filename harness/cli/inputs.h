// From the words of a command line to scenarios.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/cli/arguments.h"
#include "harness/scenario/scenario.h"
#include "harness/yunikorn/dump/cluster_dump.h"

namespace ykchaos {

struct Input {
  Scenario scenario;
  // What to type to play it again.
  std::string argument;
  // It was not asked for by name, and is no part of the preemption chaos suite itself.
  bool is_extra = false;
};

// A folder stands for its own *.yaml files, in name order. Throws InputError if it has none.
std::vector<std::filesystem::path> FilesAt(const std::filesystem::path& path);

// On standard error.
void WarnAbout(const Scenario& scenario, const std::string& file);

// Each argument is a file, a folder or the name of a bundled scenario. None means all that are bundled.
std::vector<Input> LoadInputs(const std::vector<std::string>& arguments);

// Of --dump and --pods. Null if there is none.
std::unique_ptr<ClusterDump> LoadNamedDump(const Arguments& arguments);
// Of --scenario.
std::optional<Scenario> LoadNamedScenario(const Arguments& arguments);

}  // namespace ykchaos
