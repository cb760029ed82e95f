#include <iostream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "harness/cli/batch.h"
#include "harness/cli/commands.h"
#include "harness/cli/live_player.h"
#include "harness/compare/patch_gate.h"
#include "harness/jobs/signals.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

struct Trial {
  std::size_t input;
  Side side;
};

// Round after round, until no gate wants another run.
std::vector<PatchGate> Decide(const Arguments& arguments, const BuildChoice& choice, const std::vector<Input>& inputs) {
  const auto folder = [&](const char* side) { return arguments.out.empty() ? "" : arguments.out + side; };
  const LivePlayer patched(arguments, arguments.scheduler, folder("/patched"));
  const LivePlayer base(arguments, arguments.base, folder("/base"));
  std::vector<PatchGate> gates(inputs.size(), PatchGate(arguments.repeat.value_or(1)));
  while (!Interrupted()) {
    std::vector<Trial> trials;
    for (std::size_t input = 0; input < inputs.size(); ++input) {
      for (const Side side : {Side::kPatched, Side::kBase}) {
        for (std::size_t i = 0; i < gates[input].RunsWanted(side); ++i) trials.push_back({input, side});
      }
    }
    if (trials.empty()) break;
    Batch batch = {.runs = trials.size()};
    batch.play = [&](std::size_t run) {
      // Always the scenario's own seed, so that both sides meet the same faults.
      const Scenario& scenario = inputs[trials[run].input].scenario;
      const LivePlayer& player = trials[run].side == Side::kPatched ? patched : base;
      return player.PlayAndJudge(scenario, {scenario.seed, Target::kLive, choice.For(scenario, Target::kLive)});
    };
    batch.consume = [&](std::size_t run, const RunResult& result) {
      gates[trials[run].input].Add(trials[run].side, result);
    };
    PlayBatch(batch, LiveJobs(arguments));
  }
  return gates;
}

std::string Count(const PatchGate& gate, Side side, Rule rule) {
  return fmt::format("{} of {}", gate.RunsBreaking(side, rule), gate.Runs(side));
}

std::string Describe(const PatchGate& gate) {
  std::string text;
  for (const auto& [side, label] : {std::pair(Side::kPatched, "new"), {Side::kBase, "mended"}}) {
    for (const Rule rule : gate.RulesOnlyOn(side)) {
      text += fmt::format("  {}: {}, in {} runs with the patch and {} without\n", label, kRules[rule],
                          Count(gate, Side::kPatched, rule), Count(gate, Side::kBase, rule));
    }
  }
  if (gate.OutcomesDiffer()) {
    text += fmt::format("  with the patch: {}\n  without it: {}\n", *gate.Outcomes(Side::kPatched).begin(),
                        *gate.Outcomes(Side::kBase).begin());
  }
  if (const std::vector<Rule> broken = gate.RulesOnlyOn(Side::kPatched); !broken.empty()) {
    text += Explain(gate.Example(Side::kPatched, broken[0]));
  }
  return text;
}

std::string_view VerdictOf(const PatchGate& gate) {
  if (!gate.RulesOnlyOn(Side::kPatched).empty()) return "worse";
  if (gate.CouldNotJudge() || gate.RunsWanted(Side::kPatched) + gate.RunsWanted(Side::kBase) > 0) return "inconclusive";
  if (!gate.RulesOnlyOn(Side::kBase).empty()) return "better";
  return gate.OutcomesDiffer() ? "changed" : "same";
}

nlohmann::ordered_json ToJson(const std::string& scenario, const PatchGate& gate) {
  nlohmann::ordered_json json = {{"scenario", scenario}, {"verdict", VerdictOf(gate)}};
  for (const auto& [side, key] : {std::pair(Side::kPatched, "patched"), {Side::kBase, "base"}}) {
    json[key] = {{"runs", gate.Runs(side)},
                 {"outcomes", gate.Outcomes(side)},
                 {"rulesOnlyHere", nlohmann::ordered_json::array()}};
    for (const Rule rule : gate.RulesOnlyOn(side)) json[key]["rulesOnlyHere"].push_back(kRules[rule]);
  }
  return json;
}

}  // namespace

ExitStatus GateCommand(const Arguments& arguments) {
  const BuildChoice choice(arguments);
  const std::vector<Input> inputs = LoadLiveInputs(arguments, choice);
  const std::vector<PatchGate> gates = Decide(arguments, choice, inputs);

  nlohmann::ordered_json json = {{"version", 1}, {"scenarios", nlohmann::ordered_json::array()}};
  std::map<std::string_view, std::size_t> counts;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::string& name = inputs[i].scenario.name;
    ++counts[VerdictOf(gates[i])];
    json["scenarios"].push_back(ToJson(name, gates[i]));
    if (!arguments.json) std::cout << fmt::format("{:<13} {}\n{}", VerdictOf(gates[i]), name, Describe(gates[i]));
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [verdict, count] : counts) parts.push_back(fmt::format("{} {}", count, verdict));
  std::cout << (arguments.json ? json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace)
                               : fmt::format("{}: {}", Plural(inputs.size(), "scenario"), Join(parts)))
            << '\n';
  return StatusOf(counts.contains("worse"), counts.contains("inconclusive"));
}

}  // namespace ykchaos
