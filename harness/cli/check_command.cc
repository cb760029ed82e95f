#include <algorithm>
#include <array>
#include <filesystem>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "harness/cli/commands.h"
#include "harness/cli/inputs.h"
#include "harness/operator/check/config_warnings.h"
#include "harness/operator/guarantees/verdict_output.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_warnings.h"
#include "harness/yunikorn/config/config_reader.h"
#include "harness/yunikorn/config/config_source.h"

namespace ykchaos {
namespace {

std::string CheckScenario(const YamlFile& file) {
  RefuseRepeatedKeys(file);
  const Scenario scenario = ParseScenario(file);
  WarnAbout(scenario, file.name());
  return fmt::format("a valid scenario of {} and {}", Plural(scenario.steps.size(), "step"),
                     Plural(scenario.faults.size(), "fault"));
}

std::string CheckConfig(const YamlFile& file) {
  ResourceTypes types;
  const FoundConfig found = FindQueueConfig(file, types);
  for (const std::string& warning : file.warnings()) spdlog::warn("{}", warning);
  for (const std::string& notice : found.notices) spdlog::warn("{}", notice);
  std::vector<Remark> remarks = WarningsAbout(*found.config, types);
  std::size_t warnings = 0;
  try {
    RequireRunnable(*found.config, found.file);
    RequireSmallEnoughToJudge(*found.config, found.file);
    std::ranges::move(WarningsFrom(ProblemsOf(found.config, types)), std::back_inserter(remarks));
  } catch (const InputError& error) {
    ++warnings;
    spdlog::warn("{}", error.what());
  }
  std::ranges::stable_sort(remarks, {}, &Remark::line);
  warnings += remarks.size();
  for (const Remark& remark : remarks) spdlog::warn("{}:{}: {}", found.file, remark.line, remark.text);
  std::size_t queues = 0;
  for (const PartitionConfig& partition : found.config->partitions)
    ForEachQueue(partition.root, [&](const QueueSpec&, const std::string&) { ++queues; });
  return "a valid queue config of " + Plural(queues, "queue") +
         (warnings == 0 ? "" : ", with " + Plural(warnings, "warning"));
}

// Helm values have `nodes` or `queues` of their own at times, and a workflow has `steps`.
bool IsScenario(const YamlFile& file) {
  const std::vector<YamlValue> documents = YamlValue::Documents(file, "a scenario");
  if (documents.empty() || documents[0].Has("partitions")) return false;
  return std::ranges::count_if(std::array{"steps", "nodes", "queues"},
                               [&](const char* key) { return documents[0].Has(key); }) > 1;
}

std::string CheckFile(const std::string& path) {
  const YamlFile file(ReadTextFile(path), NameOfInput(path), {.takes_repeated_keys = true});
  return IsScenario(file) ? CheckScenario(file) : CheckConfig(file);
}

}  // namespace

ExitStatus CheckCommand(const Arguments& arguments) {
  ExitStatus status = ExitStatus::kAsExpected;
  for (const std::string& path : arguments.inputs) {
    for (const std::filesystem::path& file : FilesAt(path)) {
      try {
        const std::string summary = CheckFile(file);
        std::cout << NameOfInput(file) << ": " << summary << '\n';
      } catch (const InputError& error) {
        spdlog::error("{}", error.what());
        status = ExitStatus::kBadInput;
      }
    }
  }
  return status;
}

}  // namespace ykchaos
