#include "harness/cli/inputs.h"

#include <algorithm>
#include <system_error>

#include <spdlog/spdlog.h>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "harness/scenario/bundled.h"
#include "harness/scenario/scenario_reader.h"
#include "harness/scenario/scenario_warnings.h"
#include "harness/yunikorn/config/config_reader.h"
#include "harness/yunikorn/config/config_source.h"

namespace ykchaos {

std::vector<std::filesystem::path> FilesAt(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) return {path};
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(path, error)) {
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    const bool is_yaml = entry.path().extension() == ".yaml" || entry.path().extension() == ".yml";
    if (is_yaml && !is_hidden && !entry.is_directory()) files.push_back(entry.path());
  }
  if (error) throw InputError({path}, "cannot be read: " + error.message());
  if (files.empty()) throw InputError({path}, "holds no *.yaml file");
  std::ranges::sort(files);
  return files;
}

void WarnAbout(const Scenario& scenario, const std::string& file) {
  for (const std::string& notice : scenario.notices) spdlog::warn("{}", notice);
  for (const std::string& warning : WarningsAbout(scenario)) spdlog::warn("{}: {}", file, warning);
}

std::vector<Input> LoadInputs(const std::vector<std::string>& arguments) {
  std::vector<Input> inputs;
  if (arguments.empty()) {
    for (const std::string& name : BundledScenarioNames())
      inputs.push_back({LoadBundledScenario(name), name, !IsInChaosSuite(name)});
  }
  for (const std::string& argument : arguments) {
    std::error_code ignored;
    if (argument != "-" && argument.find_first_of("/.") == std::string::npos &&
        !std::filesystem::exists(argument, ignored)) {
      try {
        inputs.push_back({LoadBundledScenario(argument), argument});
      } catch (const BadValue& error) {
        throw InputError({argument}, std::string("no such file, and ") + error.what());
      }
      continue;
    }
    for (const std::filesystem::path& file : FilesAt(argument)) {
      inputs.push_back({LoadScenario(file), file});
      WarnAbout(inputs.back().scenario, file);
    }
  }
  return inputs;
}

std::unique_ptr<ClusterDump> LoadNamedDump(const Arguments& arguments) {
  if (arguments.pods.size() > 1) throw BadValue("give --pods once");
  return arguments.dump.empty() ? nullptr
                                : LoadClusterDump(arguments.dump, arguments.pods.empty() ? "" : arguments.pods[0]);
}

std::optional<Scenario> LoadNamedScenario(const Arguments& arguments) {
  if (arguments.scenario.empty()) return std::nullopt;
  std::vector<Input> inputs = LoadInputs({arguments.scenario});
  if (inputs.size() > 1) throw BadValue("--scenario takes one scenario, and not a folder of them");
  return std::move(inputs[0].scenario);
}

}  // namespace ykchaos
