#include <iostream>

#include "core/base/signals.h"
#include "harness/cli/commands.h"
#include "harness/cli/out_folder.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/generate/generator.h"

namespace ykchaos {

ExitStatus GenerateCommand(const Arguments& arguments) {
  const std::size_t count = arguments.seeds.value_or(1);
  if (arguments.out.empty() && count > 1) throw BadValue("more than one scenario needs a folder: give --out DIR");
  for (std::size_t i = 0; i < count && !Interrupted(); ++i) {
    const Scenario scenario = GenerateScenario(arguments.seed.value_or(1) + i);
    if (arguments.out.empty()) {
      std::cout << ScenarioText(scenario);
    } else {
      std::cout << OutFolder::AsItIs(arguments.out).WriteNew(scenario.name, ".yaml", ScenarioText(scenario)).string()
                << '\n';
    }
  }
  return StatusOf(false, false);
}

}  // namespace ykchaos
