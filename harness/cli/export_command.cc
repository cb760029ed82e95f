#include <filesystem>
#include <iostream>
#include <set>
#include <string>
#include <system_error>
#include <vector>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "core/base/text_file.h"
#include "harness/cli/commands.h"
#include "harness/cli/inputs.h"
#include "harness/cli/out_folder.h"
#include "harness/export/export.h"
#include "harness/export/limits.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/sim/play.h"

namespace ykchaos {
namespace {

Forecast ForecastOf(const Scenario& scenario) {
  const RunResult result = Play(scenario, scenario.seed, Build(), true);
  Forecast forecast = {result.ended, {"In ykchaos's model of 1.9.0 the pods end as: " + DescribePods(result)}};
  std::set<Rule> told;
  for (const ReportedViolation& violation : result.violations) {
    if (told.insert(violation.rule).second) forecast.signs.push_back(violation.message);
  }
  return forecast;
}

}  // namespace

ExitStatus ExportCommand(const Arguments& arguments) {
  namespace fs = std::filesystem;
  const std::vector<Input> inputs = LoadInputs(arguments.inputs);
  if (inputs.size() != 1) throw BadValue("export takes one scenario, and this is a folder of several");
  Scenario scenario = inputs[0].scenario;
  FixArrivals(scenario, scenario.seed);
  try {
    RequirePlayableOnBinary(scenario);
  } catch (const BadValue& error) {
    throw InputError({inputs[0].argument}, fmt::format("cannot be played on a cluster: {}", error.what()));
  }
  const fs::path out = arguments.out;
  std::error_code error;
  if (fs::exists(out, error) && !fs::is_empty(out, error))
    throw InputError({out}, "is not empty; an export needs a folder of its own");
  const auto files = ExportOf(scenario, ForecastOf(scenario));
  OutFolder::AsItIs(out);
  for (const auto& [name, text] : files) WriteTextFile(out / name, text);
  fs::permissions(out / kExportScript, fs::perms::owner_exec, fs::perm_options::add);
  for (const std::string& left_out : LeftOutOfExport(scenario)) spdlog::warn("the export leaves out {}", left_out);
  std::cout << fmt::format("To play it on a cluster for tests: {} CONTEXT\n", ShellWord(out / kExportScript));
  return ExitStatus::kAsExpected;
}

}  // namespace ykchaos
