#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/text_file.h"
#include "harness/cli/commands.h"
#include "harness/cli/inputs.h"
#include "harness/cli/verdict_printer.h"
#include "harness/operator/diff/config_diff.h"

namespace ykchaos {

ExitStatus DiffCommand(const Arguments& arguments) {
  if (arguments.inputs[0] == "-" && arguments.inputs[1] == "-") throw BadValue("only one config can be standard input");
  const auto read = [](const std::string& path) { return ConfigText{ReadTextFile(path), NameOfInput(path)}; };
  DiffRequest request = {read(arguments.inputs[0]), read(arguments.inputs[1])};
  const std::unique_ptr<ClusterDump> cluster = LoadNamedDump(arguments);
  const std::optional<Scenario> workload = LoadNamedScenario(arguments);
  request.cluster = cluster.get();
  request.workload = workload ? &*workload : nullptr;
  request.seeds = arguments.seeds.value_or(request.seeds);
  const ConfigDiff diff = DiffConfigs(request);
  if (arguments.json) {
    std::cout << DiffJson(diff);
  } else {
    std::cout << (arguments.markdown ? DiffMarkdown(diff) : DiffText(diff, WantsColour()));
  }
  return StatusOf(diff.CountOf(Change::Effect::kWorse) > 0, false);
}

}  // namespace ykchaos
