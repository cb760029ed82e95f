#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/signals.h"
#include "harness/cli/batch.h"
#include "harness/cli/binary_player.h"
#include "harness/cli/commands.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/compare/patch_gate.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

struct SideRun {
  std::size_t input;
  Side side;
  // How many runs of this scenario that side had before.
  std::uint64_t earlier = 0;
};

// Round after round, until no gate wants another run.
std::vector<PatchGate> Decide(const Arguments& arguments, const BuildChoice& choice, const std::vector<Input>& inputs) {
  const auto folder = [&](const char* side) { return arguments.out.empty() ? "" : arguments.out + side; };
  const BinaryPlayer patched(arguments, BinaryTargetOf(arguments), arguments.scheduler, folder("/patched"));
  const BinaryPlayer base(arguments, patched.kind(), arguments.base, folder("/base"));
  const bool is_virtual = patched.kind() == TargetKind::kVirtual;
  std::vector<PatchGate> gates(
      inputs.size(), PatchGate(arguments.repeat.value_or(1), is_virtual ? kVirtualRunsToAcquit : kLiveRunsToAcquit));
  std::map<std::pair<std::size_t, Side>, std::uint64_t> played;
  while (!Interrupted()) {
    std::vector<SideRun> side_runs;
    for (std::size_t input = 0; input < inputs.size(); ++input) {
      for (const Side side : {Side::kPatched, Side::kBase}) {
        for (std::size_t i = 0; i < gates[input].RunsWanted(side); ++i)
          side_runs.push_back({input, side, played[{input, side}]++});
      }
    }
    if (side_runs.empty()) break;
    Batch batch = {.runs = side_runs.size()};
    batch.play = [&](std::size_t run) {
      // Both sides get the same seeds, and so the same faults. In virtual time a seed would only repeat its first run.
      const Scenario& scenario = inputs[side_runs[run].input].scenario;
      const BinaryPlayer& player = side_runs[run].side == Side::kPatched ? patched : base;
      return player.PlayAndJudge(scenario, {scenario.seed + (is_virtual ? side_runs[run].earlier : 0), player.kind(),
                                            choice.For(scenario, player.kind())});
    };
    batch.consume = [&](std::size_t run, const RunResult& result) {
      gates[side_runs[run].input].Add(side_runs[run].side, result);
    };
    PlayBatch(batch, patched.jobs());
  }
  return gates;
}

std::string Count(const PatchGate& gate, Side side, Rule rule) {
  return fmt::format("{} of {}", gate.RunsBreaking(side, rule), gate.Runs(side));
}

std::string DescribeDifference(const PatchGate& gate) {
  std::string text;
  for (const auto& [side, label] : {std::pair(Side::kPatched, "new"), {Side::kBase, "fixed"}}) {
    for (const Rule rule : gate.RulesOnlyOn(side)) {
      text += fmt::format("  {}: {}, in {} runs with the patch and {} without\n", label, kRules[rule],
                          Count(gate, Side::kPatched, rule), Count(gate, Side::kBase, rule));
    }
  }
  if (gate.OutcomesDiffer()) {
    text += fmt::format("  with the patch: {}\n  without it: {}\n", *gate.Outcomes(Side::kPatched).begin(),
                        *gate.Outcomes(Side::kBase).begin());
  }
  return text;
}

std::string Describe(const PatchGate& gate) {
  const std::vector<Rule> broken = gate.RulesOnlyOn(Side::kPatched);
  return DescribeDifference(gate) + (broken.empty() ? "" : Explain(gate.Example(Side::kPatched, broken[0])));
}

std::string_view VerdictOf(const PatchGate& gate) {
  if (!gate.RulesOnlyOn(Side::kPatched).empty()) return "worse";
  if (gate.CouldNotJudge() || gate.RunsWanted(Side::kPatched) + gate.RunsWanted(Side::kBase) > 0) return "inconclusive";
  if (!gate.RulesOnlyOn(Side::kBase).empty()) return "better";
  return gate.OutcomesDiffer() ? "changed" : "same";
}

Exhibit ExhibitOf(const Scenario& scenario, const PatchGate& gate) {
  const std::vector<Rule> broken = gate.RulesOnlyOn(Side::kPatched);
  Exhibit exhibit = {.name = scenario.name, .scenario = ScenarioText(scenario)};
  if (!broken.empty()) exhibit = ExhibitOfRun(scenario, gate.Example(Side::kPatched, broken[0]));
  if (broken.empty())
    exhibit.headline = fmt::format("{} with the patch, and {} without", Plural(gate.Runs(Side::kPatched), "run"),
                                   gate.Runs(Side::kBase));
  exhibit.status = VerdictOf(gate);
  exhibit.verdict = exhibit.status == "inconclusive" ? Verdict::kInconclusive : Verdict::kPass;
  if (!broken.empty()) exhibit.verdict = Verdict::kFail;
  exhibit.is_notable = exhibit.status == "changed" || exhibit.status == "better";
  const std::string difference = DescribeDifference(gate);
  for (const std::string_view line : Split(difference, '\n')) {
    if (!line.empty()) exhibit.notes.emplace_back(Trim(line));
  }
  return exhibit;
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
  const std::vector<Input> inputs = LoadBinaryInputs(arguments, choice);
  std::optional<OutFolder> out;
  if (!arguments.out.empty()) out.emplace(arguments.out, ResultsOf::kRuns);
  const std::vector<PatchGate> gates = Decide(arguments, choice, inputs);

  nlohmann::ordered_json json = {{"version", 1}, {"scenarios", nlohmann::ordered_json::array()}};
  std::vector<Exhibit> exhibits;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::string& name = inputs[i].scenario.name;
    exhibits.push_back(ExhibitOf(inputs[i].scenario, gates[i]));
    json["scenarios"].push_back(ToJson(name, gates[i]));
    if (!arguments.json) std::cout << fmt::format("{:<13} {}\n{}", VerdictOf(gates[i]), name, Describe(gates[i]));
  }
  if (Interrupted()) json["interrupted"] = true;
  const std::string text = json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
  const Report report = ReportOfScenarios("ykchaos compare --base", std::move(exhibits), Interrupted());
  std::cout << (arguments.json ? text : report.opening[0].lines[0] + "\n");
  if (out) out->WriteResults("comparison", text, report);
  return StatusOf(report.verdict == Verdict::kFail, report.verdict == Verdict::kInconclusive);
}

}  // namespace ykchaos
