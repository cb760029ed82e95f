#include <algorithm>
#include <cstdint>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "core/base/text_file.h"
#include "harness/cli/batch.h"
#include "harness/cli/binary_player.h"
#include "harness/cli/build_choice.h"
#include "harness/cli/commands.h"
#include "harness/cli/inputs.h"
#include "harness/cli/out_folder.h"
#include "harness/scenario/scenario_edits.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/shrink/diagnosis.h"
#include "harness/search/shrink/failure.h"
#include "harness/search/shrink/trial.h"
#include "harness/sim/simulator.h"

namespace ykchaos {
namespace {

// Without --seed, a scenario that fails only now and then gets this many tries.
std::uint64_t SeedsToTry(const Target& target) {
  if (target.IsModel()) return 200;
  return target.kind() == TargetKind::kVirtual ? 20 : 3;
}

// A rule that the scenario does not expect matters more than one that it does.
std::optional<Rule> RuleToKeep(const Target& target, const Scenario& scenario, const Build& build,
                               const Recording& recording, const std::string& wanted) {
  if (!recording.doubt.empty()) throw std::runtime_error(recording.doubt);
  const Trial trial = TrialOf(recording);
  if (!wanted.empty()) return trial.Breaks(kRules.Parse(wanted)) ? kRules.Find(wanted) : std::nullopt;
  const RunResult result = Conclude(scenario, {scenario.seed, target.kind(), build}, recording);
  for (const Rule rule : trial.broken) {
    if (std::ranges::any_of(result.violations, [&](const ReportedViolation& violation) {
          return violation.rule == rule && violation.IsUnexpected();
        }))
      return rule;
  }
  return trial.broken.empty() ? std::nullopt : std::optional(trial.broken.front());
}

// Sets the scenario's seed to one that fails.
Failure FindFailure(const Target& target, Scenario& scenario, const Build& build, const Arguments& arguments,
                    Heartbeat& heartbeat) {
  const std::uint64_t first = arguments.seed.value_or(scenario.seed);
  const std::uint64_t seeds = arguments.seed ? 1 : SeedsToTry(target);
  for (scenario.seed = first; scenario.seed < first + seeds; ++scenario.seed) {
    const Recording recording = target.Play(scenario, scenario.seed, build.AllFixes());
    if (const std::optional<Rule> rule = RuleToKeep(target, scenario, build, recording, arguments.rule))
      return {.rule = *rule, .fixes = build.AllFixes(), .place = PlaceOf(recording, *rule)};
    heartbeat.Say(fmt::format("no failure yet, with {} of {} seeds", scenario.seed - first + 1, seeds));
  }
  throw InputError(
      {arguments.inputs[0]},
      fmt::format("{} with {} from {}, so there is nothing to shrink",
                  arguments.rule.empty() ? "breaks no rule" : "keeps " + arguments.rule, Plural(seeds, "seed"), first));
}

std::string SizeOf(const Scenario& scenario) {
  return fmt::format("{}, {}, {} and {}", Plural(CountPods(scenario), "pod"),
                     Plural(NodeNames(scenario).size(), "node"), Plural(scenario.steps.size(), "step"),
                     Plural(scenario.faults.size(), "fault"));
}

}  // namespace

ExitStatus ShrinkCommand(const Arguments& arguments) {
  const BuildChoice choice(arguments);
  const bool is_on_binary = !arguments.scheduler.empty();
  const std::vector<Input> inputs = is_on_binary ? LoadBinaryInputs(arguments, choice) : LoadInputs(arguments.inputs);
  if (inputs.size() != 1) throw BadValue("shrink takes one scenario, and this is a folder of several");
  Scenario scenario = inputs[0].scenario;
  RefuseIfInput(arguments.out);
  std::optional<BinaryPlayer> binary;
  if (is_on_binary) binary.emplace(arguments, BinaryTargetOf(arguments), arguments.scheduler, "");
  const Target& target = binary ? static_cast<const Target&>(*binary) : kSimulator;
  const Build build = choice.For(scenario, target.kind());
  Heartbeat heartbeat(binary ? 10s : 1s);
  Failure failure = FindFailure(target, scenario, build, arguments, heartbeat);
  const CurrentRun current(scenario.name, scenario.seed);
  FixArrivals(scenario, scenario.seed);
  const std::string first_size = SizeOf(scenario);
  const ShrinkOptions options = {
      .keep_queues = arguments.keep_queues,
      .on_progress = [&](const Scenario& so_far) { heartbeat.Say("down to " + SizeOf(so_far)); },
      .tries = arguments.repeat.value_or(1),
      .jobs = binary ? binary->jobs() : 1};
  if (target.IsModel()) {
    scenario = ShrinkRoughly(target, std::move(scenario), failure, options);
    failure.cured_by = FindCure(target, scenario, failure.fixes, failure.rule);
    if (failure.cured_by.empty()) failure.despite = FixesOf(Profile::kFixed) - failure.fixes;
  }
  Scenario shrunk = ShrinkFailure(target, scenario, failure, options).scenario;
  shrunk.profile = build.profile;
  shrunk.fixes = build.fixes;
  // It would tell of pods and steps that have gone.
  shrunk.description.clear();
  const Trial trial = Try(target, shrunk, shrunk.seed, failure.fixes);
  std::erase_if(shrunk.expect, [&](const Expectation& expectation) { return !trial.Breaks(expectation.rule); });
  WriteScenario(shrunk, arguments.out);
  spdlog::info("{}{}: from {} to {}", kRules[failure.rule],
               failure.cured_by.empty() ? "" : " (" + Join(failure.cured_by.Names()) + ")", first_size, SizeOf(shrunk));
  return StatusOf(false, false);
}

}  // namespace ykchaos
