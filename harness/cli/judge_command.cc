#include <vector>

#include "harness/cli/build_choice.h"
#include "harness/cli/commands.h"
#include "harness/cli/verdict_printer.h"

namespace ykchaos {

ExitStatus JudgeCommand(const Arguments& arguments) {
  const BuildChoice choice(arguments);
  const std::vector<std::vector<StoredRun>> groups = LoadRecordings(arguments.inputs);
  VerdictPrinter printer(arguments, choice.options() + " --target live --scheduler PATH");
  for (const std::vector<StoredRun>& runs : groups) {
    const Input input = {runs[0].scenario, runs[0].scenario_file};
    for (const StoredRun& run : runs) {
      RunLabel label = run.label;
      if (!choice.options().empty()) label.build = choice.For(run.scenario, label.target);
      printer.Add(input, ConcludeInFull(run.scenario, label, run.recording));
    }
    printer.FinishScenario();
  }
  return printer.Finish();
}

}  // namespace ykchaos
