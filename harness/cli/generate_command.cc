#include <iostream>
#include <vector>

#include "core/base/signals.h"
#include "harness/cli/commands.h"
#include "harness/cli/out_folder.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/generate/generator.h"
#include "harness/search/generate/guided_generator.h"
#include "harness/sim/simulator.h"

namespace ykchaos {

ExitStatus GenerateCommand(const Arguments& arguments) {
  const std::size_t count = arguments.seeds.value_or(1);
  if (arguments.out.empty() && count > 1) throw BadValue("more than one scenario needs a folder: give --out DIR");
  const std::uint64_t seed = arguments.seed.value_or(1);
  const std::vector<Scenario> guided = SampleGuidedScenarios(kSimulator, seed, arguments.guided ? count : 0);
  for (std::size_t i = 0; i < count && !Interrupted(); ++i) {
    const Scenario scenario = arguments.guided ? guided[i] : GenerateScenario(seed + i);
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
