#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/signals.h"
#include "harness/cli/batch.h"
#include "harness/cli/binary_player.h"
#include "harness/cli/commands.h"
#include "harness/cli/verdict_printer.h"
#include "harness/sim/play.h"

namespace ykchaos {
namespace {

RunResult PlaySimulated(const Scenario& scenario, const RunLabel& label, bool with_final_state) {
  const CurrentRun current(scenario.name, label.seed);
  try {
    return Play(scenario, label.seed, label.build, with_final_state);
  } catch (const std::logic_error& error) {
    throw std::runtime_error(fmt::format("internal error on {}, seed {}: {}", scenario.name, label.seed, error.what()));
  }
}

// A scheduler with no --target means the live target.
TargetKind TargetOf(const Arguments& arguments) {
  const TargetKind implied = arguments.scheduler.empty() ? TargetKind::kSim : TargetKind::kLive;
  const TargetKind target = arguments.target.empty() ? implied : kTargets.Parse(arguments.target);
  if (target == TargetKind::kSim &&
      (implied == TargetKind::kLive || arguments.repeat || !arguments.environment.empty())) {
    throw BadValue(
        "--scheduler, --repeat and --env are for --target live or virtual; the simulator repeats itself exactly");
  }
  return target == TargetKind::kVirtual ? BinaryTargetOf(arguments) : target;
}

std::string BinaryOptionsOf(const Arguments& arguments, TargetKind target) {
  std::string options = fmt::format(" --target {} --scheduler {}", kTargets[target], ShellWord(arguments.scheduler));
  if (!arguments.etcd.empty()) options += " --etcd " + ShellWord(arguments.etcd);
  if (!arguments.api_server.empty()) options += " --kube-apiserver " + ShellWord(arguments.api_server);
  for (const std::string& variable : arguments.environment) options += " --env " + ShellWord(variable);
  return options;
}

}  // namespace

ExitStatus RunCommand(const Arguments& arguments) {
  const TargetKind target = TargetOf(arguments);
  const BuildChoice choice(arguments);
  const std::vector<Input> inputs =
      target != TargetKind::kSim ? LoadBinaryInputs(arguments, choice) : LoadInputs(arguments.inputs);
  std::optional<BinaryPlayer> binary;
  if (target != TargetKind::kSim) binary.emplace(arguments, target, arguments.scheduler, arguments.out);
  VerdictPrinter printer(arguments, choice.options() + (binary ? BinaryOptionsOf(arguments, target) : ""));

  const std::size_t repeat = arguments.repeat.value_or(1);
  const std::size_t runs_each = arguments.seeds.value_or(1) * repeat;
  const bool shows_figures = inputs.size() == 1 || arguments.explain;
  if (shows_figures) printer.ShowFigures();
  const bool needs_every_final_state = arguments.json || !arguments.out.empty() || runs_each == 1;
  Batch batch = {.runs = inputs.size() * runs_each, .block = binary ? 1U : 64U};
  batch.play = [&](std::size_t run) {
    const Scenario& scenario = inputs[run / runs_each].scenario;
    const RunLabel label = {arguments.seed.value_or(scenario.seed) + run % runs_each / repeat, target,
                            choice.For(scenario, target)};
    const bool with_final_state =
        needs_every_final_state || (shows_figures && run % runs_each < FigureSpread::kMostRuns);
    return binary ? binary->PlayAndJudge(scenario, label) : PlaySimulated(scenario, label, with_final_state);
  };
  batch.consume = [&](std::size_t run, RunResult result) {
    printer.Add(inputs[run / runs_each], std::move(result));
    if ((run + 1) % runs_each == 0) printer.FinishScenario();
  };
  PlayBatch(batch, binary ? binary->jobs() : arguments.jobs.value_or(Cores()));
  return printer.Finish();
}

}  // namespace ykchaos
