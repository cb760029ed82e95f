#include <algorithm>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/signals.h"
#include "harness/cli/batch.h"
#include "harness/cli/binary_player.h"
#include "harness/cli/commands.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/compare/agreement.h"
#include "harness/sim/simulator.h"

namespace ykchaos {
namespace {

using Groups = std::vector<std::vector<StoredRun>>;

Groups RecordOnBinary(const Arguments& arguments, const BuildChoice& choice, const std::vector<Input>& inputs) {
  const BinaryPlayer binary(arguments, BinaryTargetOf(arguments), arguments.scheduler, arguments.out);
  const std::size_t repeat = arguments.repeat.value_or(3);
  Groups groups(inputs.size());
  Work work = {.pieces = inputs.size() * repeat};
  work.produce = [&](std::size_t run) {
    const Scenario& scenario = inputs[run / repeat].scenario;
    const RunLabel label = {scenario.seed + run % repeat, binary.kind(), choice.For(scenario, binary.kind())};
    return RecordingToJson(scenario, label, binary.PlayAndKeep(scenario, label));
  };
  work.consume = [&](std::size_t run, const std::string& text) {
    groups[run / repeat].push_back(RecordingFromJson(text, "a run on the binary"));
  };
  work.on_done = Progress(work.pieces);
  RunInWorkers(work, binary.jobs());
  std::erase_if(groups, [](const std::vector<StoredRun>& runs) { return runs.empty(); });
  return groups;
}

std::string Figures(const Agreement& agreement) {
  return fmt::format("coverage {:.1f}%, precision {:.1f}%, real against real {:.1f}%", 100 * agreement.coverage,
                     100 * agreement.precision, 100 * agreement.real_against_real);
}

void Print(const Agreement& agreement, const StoredRun& first) {
  if (agreement.real_runs == 0) {
    std::cout << fmt::format("{}: could not judge: {}\n", agreement.scenario,
                             first.recording.doubt.empty() ? "it did not come to rest" : first.recording.doubt);
    return;
  }
  std::cout << fmt::format("{}: {}\n", agreement.scenario, Figures(agreement));
  for (const std::string& difference : agreement.differences) std::cout << "  " << difference << '\n';
  if (!agreement.rules_only_real.empty()) {
    std::cout << "  only the binary breaks " << Join(RuleNames(agreement.rules_only_real)) << '\n';
  }
}

// Shows a run that breaks a rule which the simulator does not, if there is one.
Exhibit ExhibitOf(const Agreement& agreement, const std::vector<StoredRun>& runs) {
  Exhibit exhibit;
  for (const StoredRun& run : runs) {
    const RunResult result = ConcludeInFull(run.scenario, run.label, run.recording);
    exhibit = ExhibitOf(result, &run.recording.history);
    if (agreement.rules_only_real.empty() || RulesBrokenIn(result).contains(agreement.rules_only_real[0])) break;
  }
  const bool differs = !agreement.differences.empty() || !agreement.rules_only_real.empty();
  exhibit.verdict = differs ? Verdict::kFail : Verdict::kPass;
  if (agreement.real_runs == 0) exhibit.verdict = Verdict::kInconclusive;
  exhibit.status = differs ? "differs" : "agrees";
  if (agreement.real_runs == 0) exhibit.status = "inconclusive";
  exhibit.notes = agreement.differences;
  exhibit.scenario = ScenarioText(runs[0].scenario);
  if (agreement.rules_only_real.empty()) {
    exhibit.headline = Figures(agreement);
    exhibit.rule.reset();
  } else {
    exhibit.notes.push_back("Only the binary breaks " + Join(RuleNames(agreement.rules_only_real)));
  }
  return exhibit;
}

nlohmann::ordered_json ToJson(const Agreement& agreement) {
  return {{"scenario", agreement.scenario},
          {"realRuns", agreement.real_runs},
          {"coverage", agreement.coverage},
          {"precision", agreement.precision},
          {"realAgainstReal", agreement.real_against_real},
          {"differences", agreement.differences},
          {"rulesOnlyReal", RuleNames(agreement.rules_only_real)}};
}

Agreement AgreementFromJson(const nlohmann::ordered_json& json) {
  Agreement agreement = {json.at("scenario"),  json.at("realRuns"),        json.at("coverage"),
                         json.at("precision"), json.at("realAgainstReal"), json.at("differences")};
  for (const auto& name : json.at("rulesOnlyReal"))
    agreement.rules_only_real.push_back(kRules.Parse(name.get<std::string>()));
  return agreement;
}

// In the order of the groups. An interrupt may leave some out.
std::map<std::size_t, Agreement> MeasureAll(const Arguments& arguments, const BuildChoice& choice,
                                            const Groups& groups) {
  std::map<std::size_t, Agreement> agreements;
  const std::size_t seeds = arguments.seeds.value_or(200);
  Work work = {.pieces = groups.size(), .on_done = Progress(groups.size() * seeds, seeds)};
  work.produce = [&](std::size_t group) {
    const StoredRun& first = groups[group][0];
    const Build build = choice.options().empty() ? first.label.build : choice.For(first.scenario, TargetKind::kLive);
    return ToJson(MeasureAgreement(kSimulator, groups[group], build.AllFixes(), seeds))
        .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  };
  work.consume = [&](std::size_t group, const std::string& text) {
    agreements.emplace(group, AgreementFromJson(nlohmann::ordered_json::parse(text)));
  };
  if (Interrupted()) {
    // Workers would stop at once, and the runs that were recorded before the interrupt would go to waste.
    for (std::size_t group = 0; group < groups.size(); ++group) work.consume(group, work.produce(group));
  } else {
    RunInWorkers(work, std::min(arguments.jobs.value_or(Cores()), Cores()));
  }
  return agreements;
}

}  // namespace

ExitStatus CompareCommand(const Arguments& arguments) {
  const BuildChoice choice(arguments);
  const bool plays = arguments.recordings.empty();
  const std::vector<Input> inputs = plays ? LoadBinaryInputs(arguments, choice) : std::vector<Input>();
  Groups groups = LoadRecordings(arguments.recordings);
  std::optional<OutFolder> out;
  if (!arguments.out.empty()) out.emplace(arguments.out, ResultsOf::kRuns);
  if (plays) groups = RecordOnBinary(arguments, choice, inputs);

  nlohmann::ordered_json json = {{"version", 1}, {"scenarios", nlohmann::ordered_json::array()}};
  std::vector<Exhibit> exhibits;
  Agreement mean;
  std::size_t judged = 0;
  bool differs = false;
  for (const auto& [group, agreement] : MeasureAll(arguments, choice, groups)) {
    const std::vector<StoredRun>& runs = groups[group];
    json["scenarios"].push_back(ToJson(agreement));
    if (!arguments.json) Print(agreement, runs[0]);
    if (out) exhibits.push_back(ExhibitOf(agreement, runs));
    if (agreement.real_runs == 0) continue;
    ++judged;
    mean.real_runs += agreement.real_runs;
    for (const auto figure : {&Agreement::coverage, &Agreement::precision, &Agreement::real_against_real}) {
      mean.*figure += (agreement.*figure - mean.*figure) / static_cast<double>(judged);
    }
    differs = differs || !agreement.differences.empty() || !agreement.rules_only_real.empty();
  }

  json.update(
      {{"coverage", mean.coverage}, {"precision", mean.precision}, {"realAgainstReal", mean.real_against_real}});
  if (Interrupted()) json["interrupted"] = true;
  const std::string text = json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
  const std::string summary =
      fmt::format("{} in {}: {}", Plural(judged, "scenario"), Plural(mean.real_runs, "real run"), Figures(mean));
  std::cout << (arguments.json ? text : summary + "\n");
  if (out) {
    Report report = ReportOfScenarios("ykchaos compare", std::move(exhibits), Interrupted());
    report.opening[0].lines.push_back(summary);
    out->WriteResults("comparison", text, report);
  }
  return StatusOf(differs, judged < groups.size());
}

}  // namespace ykchaos
