#include "harness/cli/gate_report.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/signals.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/gate/side_by_side.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

std::size_t BreachesOf(const SideRecord& side, const std::string& rule) {
  const auto found = side.breaches.find(rule);
  return found == side.breaches.end() ? 0 : found->second;
}

std::string DescribeLeaning(const GateCase& played, const Leaning& leaning) {
  const Trait& trait = leaning.gap.trait;
  const std::size_t runs = played.evidence.pairs();
  if (leaning.IsRule()) {
    return fmt::format("{}: {}, in {} of {} runs with the patch and {} without", leaning.IsHarm() ? "new" : "fixed",
                       trait.what, BreachesOf(played.patched, trait.topic), runs, BreachesOf(played.base, trait.topic));
  }
  const std::string opposing = leaning.opposing == 0 ? "" : fmt::format(", and the other way on {}", leaning.opposing);
  return fmt::format("{}: {}: {} (on {} of {} seeds{})", kAspects[trait.aspect], trait.what,
                     leaning.gap.DescribeValues(), leaning.agreeing, runs, opposing);
}

// Every rule, and the most telling difference of each other aspect.
std::vector<Leaning> TellingDifferences(const GateCase& played) {
  std::set<Aspect> told;
  std::vector<Leaning> telling;
  for (const Leaning& leaning : played.proved) {
    if (leaning.IsRule() || told.insert(leaning.gap.trait.aspect).second) telling.push_back(leaning);
  }
  return telling;
}

std::vector<std::string> NotesOn(const GateEntry& entry) {
  const GateCase& played = *entry.played;
  std::vector<std::string> notes;
  for (const Leaning& leaning : TellingDifferences(played)) notes.push_back(DescribeLeaning(played, leaning));
  if (played.ruling == Ruling::kInconclusive)
    notes.push_back(played.doubt.empty() ? "there was no time to settle it; give a longer --time" : played.doubt);
  if (entry.accepted) notes.push_back("accepted: " + *entry.accepted);
  return notes;
}

// The patched run's own explanation of the rule that it breaks, and the two timelines.
void AddShownPair(const GateEntry& entry, const ShownPair& shown, Exhibit& exhibit) {
  const Leaning& lead = entry.played->proved.front();
  const StoredRun& run = shown.patched;
  RunResult result = ConcludeInFull(run.scenario, run.label, run.recording);
  std::erase_if(result.violations, [&](const ReportedViolation& violation) {
    return !lead.IsHarm() || kRules[violation.rule] != lead.gap.trait.topic;
  });
  exhibit = ExhibitOf(result, &run.recording.history);
  if (!lead.IsHarm()) exhibit.explanation.clear();
  exhibit.explanation +=
      fmt::format("    {} with seed {}:\n", entry.is_shrunk ? "Shrunk, and played" : "Played", run.label.seed);
  exhibit.explanation += SideBySide(shown.base.recording.history, run.recording.history, lead.gap.trait);
  // The copy in the report has no `expect`, so that it fails on a scheduler that has the bug.
  Scenario scenario = run.scenario;
  scenario.expect.clear();
  exhibit.scenario = ScenarioText(scenario);
}

Exhibit ExhibitOfEntry(const GateEntry& entry, bool fails_on_change) {
  const GateCase& played = *entry.played;
  Exhibit exhibit;
  if (entry.shown) AddShownPair(entry, *entry.shown, exhibit);
  if (!entry.shown && played.ruling != Ruling::kSame) exhibit.scenario = ScenarioText(played.scenario);
  exhibit.name = played.scenario.name;
  exhibit.status = kRulings[played.ruling];
  exhibit.notes = NotesOn(entry);
  exhibit.replay = entry.replay;
  if (!exhibit.rule) {
    exhibit.headline =
        exhibit.notes.empty() ? Plural(played.evidence.pairs(), "run") + " on each side" : exhibit.notes.front();
  }
  exhibit.is_notable = IsADifference(played.ruling);
  const bool fails = played.ruling == Ruling::kWorse || (exhibit.is_notable && fails_on_change);
  exhibit.verdict = played.ruling == Ruling::kInconclusive ? Verdict::kInconclusive : Verdict::kPass;
  if (fails && !entry.accepted) exhibit.verdict = Verdict::kFail;
  return exhibit;
}

std::map<Ruling, std::size_t> CountRulings(const GateResult& result) {
  std::map<Ruling, std::size_t> counts;
  for (const GateCase& played : result.cases) ++counts[played.ruling];
  return counts;
}

std::size_t CountRuns(const GateResult& result) {
  std::size_t runs = 0;
  for (const GateCase& played : result.cases) runs += 2 * (played.evidence.pairs() + played.doubts);
  return runs;
}

std::vector<std::string> SummaryOf(const GateResult& result) {
  std::map<Ruling, std::size_t> counts = CountRulings(result);
  const std::size_t not_played = std::exchange(counts[Ruling::kNotPlayed], 0);
  std::vector<std::string> parts;
  for (const auto& [ruling, count] : counts) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count, kRulings[ruling]));
  }
  std::vector<std::string> lines = {fmt::format("{}{}: {}", Interrupted() ? "Interrupted after " : "",
                                                Plural(result.cases.size() - not_played, "scenario"), Join(parts))};
  const auto by_chance = std::ranges::count_if(
      result.cases, [](const GateCase& played) { return played.ruling == Ruling::kSame && played.evidence.HasGaps(); });
  if (by_chance > 0) {
    lines.push_back(fmt::format(
        "In {} of those that are the same, the runs differed on some seed, but not beyond chance.", by_chance));
  }
  if (counts[Ruling::kUnsettled] > 0)
    lines.emplace_back(
        "An unsettled scenario differed too, but was not repeated often enough to tell that from chance.");
  if (not_played > 0)
    lines.push_back(fmt::format("{} more had no turn, or could not be judged on the base.", not_played));
  return lines;
}

// The files that decide about pods. The rest is mostly libraries, start-up, the REST API and the admission controller.
bool IsAboutScheduling(const FileCoverage& file) {
  return file.path.find("/pkg/scheduler/") != std::string::npos || file.path.find("/pkg/cache/") != std::string::npos;
}

std::string DescribeCoverage(const std::vector<FileCoverage>& files) {
  FileCoverage total;
  std::size_t never_entered = 0;
  for (const FileCoverage& file : files) {
    if (!IsAboutScheduling(file)) continue;
    total.statements += file.statements;
    total.reached += file.reached;
    never_entered += file.never_entered.size();
  }
  return fmt::format(
      "In pkg/scheduler and pkg/cache the patched runs reached {} of {} statements, and never entered {}.",
      total.reached, total.statements, Plural(never_entered, "function"));
}

Section NeverEntered(const std::vector<FileCoverage>& files) {
  Section section = {"Functions that no run entered, so that the gate says nothing of them"};
  for (const FileCoverage& file : files) {
    if (IsAboutScheduling(file) && !file.never_entered.empty())
      section.lines.push_back(fmt::format("{}: {}", file.path, Join(file.never_entered)));
  }
  return section;
}

nlohmann::ordered_json SideToJson(const GateCase& played, bool is_patched) {
  nlohmann::ordered_json rules = nlohmann::ordered_json::array();
  for (const Leaning& leaning : played.proved) {
    if (leaning.IsRule() && leaning.IsHarm() == is_patched) rules.push_back(leaning.gap.trait.topic);
  }
  return {{"runs", played.evidence.pairs()},
          {"outcomes", (is_patched ? played.patched : played.base).outcomes},
          {"rulesOnlyHere", rules}};
}

nlohmann::ordered_json CaseToJson(const GateCase& played, const GateEntry* entry) {
  nlohmann::ordered_json json = {{"scenario", played.scenario.name},
                                 {"verdict", kRulings[played.ruling]},
                                 {"patched", SideToJson(played, true)},
                                 {"base", SideToJson(played, false)}};
  for (const Leaning& leaning : TellingDifferences(played)) {
    json["differences"].push_back({{"aspect", kAspects[leaning.gap.trait.aspect]},
                                   {"what", leaning.gap.trait.what},
                                   {"seed", leaning.seed},
                                   {"patched", leaning.gap.patched},
                                   {"base", leaning.gap.base},
                                   {"agreeing", leaning.agreeing},
                                   {"opposing", leaning.opposing}});
  }
  if (!played.doubt.empty()) json["doubt"] = played.doubt;
  if (entry != nullptr && entry->accepted) json["accepted"] = *entry->accepted;
  if (entry != nullptr && entry->shown)
    json["example"] = {{"shrunk", entry->is_shrunk}, {"scenario", ScenarioText(entry->shown->patched.scenario)}};
  return json;
}

}  // namespace

std::vector<std::string> FindingNames(const GateCase& played) {
  std::vector<std::string> names;
  for (const Leaning& leaning : played.proved) {
    if (leaning.IsHarm()) names.push_back(leaning.gap.trait.topic);
  }
  if (names.empty()) names.push_back(fmt::format("changed-{}", kAspects[played.proved.front().gap.trait.aspect]));
  return names;
}

Report GateReport(const GateOutcome& outcome) {
  std::vector<Exhibit> exhibits;
  exhibits.reserve(outcome.entries.size());
  for (const GateEntry& entry : outcome.entries) exhibits.push_back(ExhibitOfEntry(entry, outcome.fails_on_change));
  Report report = ReportOfScenarios("ykchaos compare --base", std::move(exhibits), Interrupted());
  report.opening[0].lines = SummaryOf(outcome.result);
  if (CountRulings(outcome.result)[Ruling::kNotPlayed] == outcome.result.cases.size()) {
    report.verdict = Verdict::kInconclusive;
    report.opening[0].lines = {"No scenario was played."};
  }
  if (!outcome.coverage.empty()) {
    report.opening[0].lines.push_back(DescribeCoverage(outcome.coverage));
    report.closing.push_back(NeverEntered(outcome.coverage));
  }
  return report;
}

std::string GateText(const GateOutcome& outcome, const Report& report) {
  // The page has them all.
  constexpr std::size_t kMostInFull = 3;
  std::string text;
  std::size_t in_full = 0;
  for (std::size_t i = 0; i < outcome.entries.size(); ++i) {
    const Exhibit& exhibit = report.exhibits[i];
    const bool is_required = outcome.entries[i].played < outcome.result.cases.data() + outcome.required;
    if (!is_required && !exhibit.NeedsAttention()) continue;
    text += fmt::format("{:<13} {}\n", exhibit.status, exhibit.name);
    const bool is_in_full = is_required || outcome.entries[i].is_shrunk || in_full < kMostInFull;
    in_full += is_in_full ? 1 : 0;
    for (const std::string& note : exhibit.notes) {
      if (is_in_full || &note == exhibit.notes.data()) text += fmt::format("  {}\n", note);
    }
    if (is_in_full) text += exhibit.explanation;
    if (!exhibit.replay.empty()) text += fmt::format("  Again: {}\n", exhibit.replay);
  }
  for (const Section& section : report.closing)
    text += fmt::format("{}:\n  {}\n", section.title, Join(section.lines, "\n  "));
  // The line with the counts comes last.
  const std::vector<std::string>& summary = report.opening[0].lines;
  for (std::size_t line = 1; line <= summary.size(); ++line) text += summary[line % summary.size()] + "\n";
  return text;
}

std::string GateJson(const GateOutcome& outcome) {
  nlohmann::ordered_json json = {{"version", 1}, {"scenarios", nlohmann::ordered_json::array()}};
  std::map<const GateCase*, const GateEntry*> entries;
  for (const GateEntry& entry : outcome.entries) entries[entry.played] = &entry;
  for (const GateCase& played : outcome.result.cases) {
    if (played.ruling != Ruling::kNotPlayed) json["scenarios"].push_back(CaseToJson(played, entries[&played]));
  }
  std::map<Ruling, std::size_t> counts = CountRulings(outcome.result);
  const Ruling gravest = counts.empty() ? Ruling::kNotPlayed : counts.begin()->first;
  json["verdict"] = kRulings[gravest == Ruling::kNotPlayed ? Ruling::kInconclusive : gravest];
  json["runs"] = CountRuns(outcome.result);
  json["notPlayed"] = counts[Ruling::kNotPlayed];
  for (const FileCoverage& file : outcome.coverage) {
    json["coverage"].push_back({{"file", file.path},
                                {"statements", file.statements},
                                {"reached", file.reached},
                                {"neverEntered", file.never_entered}});
  }
  if (Interrupted()) json["interrupted"] = true;
  return json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace ykchaos
