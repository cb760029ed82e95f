#include <algorithm>
#include <filesystem>
#include <iostream>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/signals.h"
#include "harness/cli/batch.h"
#include "harness/cli/binary_player.h"
#include "harness/cli/campaign_output.h"
#include "harness/cli/commands.h"
#include "harness/known/defect_bug.h"
#include "harness/scenario/bundled.h"
#include "harness/search/investigate/investigate.h"
#include "harness/sim/simulator.h"

namespace ykchaos {
namespace {

// A scenario to report on. The defect is null unless it was asked for by its id.
struct Case {
  Input input;
  const Defect* defect = nullptr;
};

Case CaseOf(const Defect& defect, const Arguments& arguments) {
  if (defect.scenario.empty()) throw BadValue(fmt::format("the defect {} has no scenario", defect.id));
  if (std::ranges::count(BundledScenarioNames(), defect.scenario) > 0)
    return {{LoadBundledScenario(defect.scenario), defect.scenario}, &defect};
  return {LoadInputs({KnownFileAt(arguments.known).parent_path() / defect.scenario}).at(0), &defect};
}

std::vector<Case> LoadCases(const Arguments& arguments, const KnownFindings& known) {
  std::vector<Case> cases;
  for (const Defect* defect : known.AllDefects()) {
    if (arguments.inputs.empty() && !defect->scenario.empty()) cases.push_back(CaseOf(*defect, arguments));
  }
  for (const std::string& word : arguments.inputs) {
    std::error_code ignored;
    if (const Defect* defect = known.DefectCalled(word); defect != nullptr && !std::filesystem::exists(word, ignored)) {
      cases.push_back(CaseOf(*defect, arguments));
    } else {
      for (Input& input : LoadInputs({word})) cases.push_back({std::move(input)});
    }
  }
  return cases;
}

// None means whichever rule the scenario breaks first.
std::optional<Rule> RuleOf(const Case& one, const Arguments& arguments) {
  if (!arguments.rule.empty()) return kRules.Parse(arguments.rule);
  for (const Expectation& expectation : one.input.scenario.expect) {
    if (one.defect != nullptr && expectation.because == one.defect->id) return expectation.rule;
  }
  return std::nullopt;
}

Exhibit ExhibitOfInquiry(const Case& one, const RunLabel& label, const Recording& recording, const Inquiry& inquiry,
                         const KnownFindings& known) {
  RunResult result = ConcludeInFull(one.input.scenario, label, recording);
  Exhibit exhibit = ExhibitOf(result, &recording.history, inquiry.rule);
  AddScenario(one.input.scenario, result, exhibit);
  const auto violation = std::ranges::find(result.violations, inquiry.rule, &ReportedViolation::rule);
  const Defect* defect = one.defect != nullptr ? one.defect : known.DefectCalled(violation->because);
  if (defect != nullptr) DescribeAs(*defect, exhibit.bug);
  if (defect == nullptr && !inquiry.investigation.trigger.empty())
    exhibit.bug.title = TitleOf(inquiry.rule, "after " + inquiry.investigation.trigger);
  exhibit.bug.investigation = inquiry.investigation;
  exhibit.verdict = Verdict::kRedByDesign;
  exhibit.status = defect == nullptr ? "new" : "known";
  return exhibit;
}

}  // namespace

ExitStatus ReportCommand(const Arguments& arguments) {
  const KnownFindings known = LoadKnown(arguments.known).findings;
  const std::vector<Case> cases = LoadCases(arguments, known);
  const BuildChoice choice(arguments);
  std::optional<BinaryPlayer> binary;
  if (!arguments.scheduler.empty()) binary.emplace(arguments, BinaryTargetOf(arguments), arguments.scheduler, "");
  const std::optional<CoverageMap> coverage = binary ? binary->MeasureCoverage() : std::nullopt;
  const OutFolder out(arguments.out, ResultsOf::kRuns);

  std::vector<Exhibit> exhibits;
  Heartbeat heartbeat;
  for (const Case& one : cases) {
    const Scenario& scenario = one.input.scenario;
    const Target& target = binary ? static_cast<const Target&>(*binary) : kSimulator;
    const Build build = choice.For(scenario, target.kind());
    const Subject subject = binary ? binary->AsSubject(coverage) : Subject{kSimulator, build.AllFixes()};
    const Inquiry inquiry =
        target.CanPlay(scenario) ? Investigate(subject, scenario, RuleOf(one, arguments)) : Inquiry();
    if (Interrupted()) break;
    Exhibit exhibit = {.verdict = Verdict::kUnexpectedPass, .status = "not shown"};
    if (inquiry.recording) {
      exhibit = ExhibitOfInquiry(one, {inquiry.seed, target.kind(), build}, *inquiry.recording, inquiry, known);
    } else if (inquiry.investigation.played == 0) {
      exhibit = {.verdict = Verdict::kInconclusive,
                 .status = "not played",
                 .headline = "No run of it could be judged on this scheduler."};
    } else {
      exhibit.headline = fmt::format("It failed on none of {}.", Plural(inquiry.investigation.played, "seed"));
    }
    exhibit.name = one.defect != nullptr ? one.defect->id : scenario.name;
    std::cout << fmt::format("{:<11}{}: {}\n", exhibit.status, exhibit.name, exhibit.Title());
    exhibits.push_back(std::move(exhibit));
    heartbeat.Say(fmt::format("{} of {} reports done", exhibits.size(), cases.size()));
  }
  const Report report = ReportOfScenarios("ykchaos report", std::move(exhibits), Interrupted());
  const std::filesystem::path page = out.WriteReports(report);
  std::cout << fmt::format("See {}, and the reports in {}\n", page.string(), (page.parent_path() / "bugs").string());
  return StatusOf(report.verdict == Verdict::kUnexpectedPass, report.verdict == Verdict::kInconclusive);
}

}  // namespace ykchaos
