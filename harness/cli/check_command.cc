#include <filesystem>
#include <iostream>
#include <string>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "core/model/text.h"
#include "harness/cli/commands.h"
#include "harness/cli/inputs.h"
#include "harness/scenario/config_reader.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_warnings.h"
#include "harness/scenario/text_file.h"

namespace ykchaos {
namespace {

std::size_t CountQueues(const QueueSpec& queue) {
  std::size_t count = 1;
  for (const QueueSpec& child : queue.children) count += CountQueues(child);
  return count;
}

std::string CheckScenario(const std::string& text, const std::filesystem::path& path) {
  const Scenario scenario = ParseScenario(text, path);
  for (const std::string& warning : WarningsAbout(scenario)) spdlog::warn("{}: {}", path.string(), warning);
  return fmt::format("a valid scenario of {} and {}", Plural(scenario.steps.size(), "step"),
                     Plural(scenario.faults.size(), "fault"));
}

std::string CheckConfig(const YamlValue& yaml) {
  ResourceTypes types;
  const QueueConfig config = ReadQueueConfig(yaml, types);
  try {
    RequireRunnable(config, yaml.file());
  } catch (const InputError& error) {
    spdlog::warn("{}", error.what());
  }
  std::size_t queues = 0;
  for (const PartitionConfig& partition : config.partitions) queues += CountQueues(partition.root);
  return "a valid queue config of " + Plural(queues, "queue");
}

std::string CheckFile(const std::filesystem::path& path) {
  const std::string text = ReadTextFile(path);
  const YamlFile file(text, path);
  const YamlValue yaml = YamlValue::Only(file, "a scenario or a queue config");
  const bool is_scenario = !yaml.Has("partitions") && (yaml.Has("steps") || yaml.Has("nodes") || yaml.Has("queues"));
  return is_scenario ? CheckScenario(text, path) : CheckConfig(yaml);
}

}  // namespace

ExitStatus CheckCommand(const Arguments& arguments) {
  ExitStatus status = ExitStatus::kAsExpected;
  for (const std::string& path : arguments.inputs) {
    for (const std::filesystem::path& file : FilesAt(path)) {
      try {
        const std::string summary = CheckFile(file);
        std::cout << file.string() << ": " << summary << '\n';
      } catch (const InputError& error) {
        spdlog::error("{}", error.what());
        status = ExitStatus::kBadInput;
      }
    }
  }
  return status;
}

}  // namespace ykchaos
