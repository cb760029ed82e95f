#include "reports/report.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "reports/harm.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

std::string WhereItRan(const RunResult& result) {
  if (result.target == TargetKind::kSim) {
    const std::string fixes = result.fixes.empty() ? "" : " and the fixes " + Join(result.fixes);
    return fmt::format("ykchaos's simulator, with the profile {}{}.", kProfiles[result.profile], fixes);
  }
  return fmt::format("A real YuniKorn binary{}, {}.",
                     result.scheduler_version ? ", " + result.scheduler_version->Describe() : "",
                     result.target == TargetKind::kLive ? "with a real kube-apiserver"
                                                        : "in virtual time and with a simulated API server");
}

const ReportedViolation* ViolationToReport(const RunResult& result, std::optional<Rule> rule) {
  const auto found = std::ranges::find_if(result.violations, [&](const ReportedViolation& violation) {
    return violation.rule == rule && !violation.environment;
  });
  return found == result.violations.end() ? LeadViolation(result) : &*found;
}

Bug BugOf(const RunResult& result, const ReportedViolation& lead) {
  RunResult told = {.violations = result.violations};
  for (ReportedViolation& violation : told.violations) violation.timeline.clear();
  std::ranges::stable_partition(told.violations,
                                [&](const ReportedViolation& violation) { return violation.rule == lead.rule; });
  const HarmOfRule harm = HarmOf(lead.rule);
  return {.title = TitleOf(lead.rule, "in the scenario " + result.scenario),
          .harm = std::string(harm.harm),
          .severity = harm.severity,
          .violations = Unindented(Explain(told)) + "At the end: " + Plural(result.evictions, "eviction") + "; " +
                        DescribePods(result),
          .timeline = lead.timeline};
}

}  // namespace

Exhibit ExhibitOf(const RunResult& result, const History* history, std::optional<Rule> rule) {
  Exhibit exhibit = {.name = result.scenario,
                     .verdict = result.verdict,
                     .status = std::string(kVerdicts[result.verdict]),
                     .headline = Plural(result.evictions, "eviction") + "; " + DescribePods(result),
                     .explanation = Explain(result)};
  if (history != nullptr && !history->events.empty()) exhibit.chart = ChartOf(*history, result);
  if (const ReportedViolation* lead = ViolationToReport(result, rule);
      lead != nullptr && !lead->environment && result.verdict != Verdict::kInconclusive) {
    exhibit.rule = lead->rule;
    exhibit.headline = lead->message;
    exhibit.bug = BugOf(result, *lead);
  }
  exhibit.seen_on = WhereItRan(result);
  return exhibit;
}

std::vector<std::pair<std::string, std::string>> FactsOf(const Exhibit& exhibit) {
  if (!exhibit.rule) return {};
  const Bug& bug = exhibit.bug;
  const std::string page = PageAddressOf(*exhibit.rule);
  std::vector<std::pair<std::string, std::string>> facts = {
      {"Severity", std::string(kSeverities[bug.severity])},
      {"Harm", bug.harm},
      {"Broken promise", fmt::format("{} {}", InfoOf(*exhibit.rule).promise,
                                     page.empty() ? "YuniKorn's manual does not state this." : "See " + page)},
      {"Seen on", exhibit.seen_on},
      {"Releases", bug.releases},
      {"Ticket", bug.ticket},
      {"Seems to be meant", bug.meant}};
  std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
  return facts;
}

Report ReportOfScenarios(std::string title, std::vector<Exhibit> exhibits, bool interrupted) {
  Report report = {std::move(title)};
  for (const Verdict verdict :
       {Verdict::kRedByDesign, Verdict::kInconclusive, Verdict::kVacuous, Verdict::kUnexpectedPass, Verdict::kFail}) {
    if (std::ranges::count(exhibits, verdict, &Exhibit::verdict) > 0) report.verdict = verdict;
  }
  if (interrupted && IsAsExpected(report.verdict)) report.verdict = Verdict::kInconclusive;
  std::map<std::string, int> counts;
  for (const Exhibit& exhibit : exhibits) ++counts[exhibit.status];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts) parts.push_back(fmt::format("{} {}", count, status));
  report.opening = {{"Summary",
                     {fmt::format("{}{}: {}", interrupted ? "Interrupted after " : "",
                                  Plural(exhibits.size(), "scenario"), Join(parts))}}};
  report.exhibits = std::move(exhibits);
  return report;
}

std::string HeadingOf(const Report& report) {
  std::set<std::string> notable;
  for (const Exhibit& exhibit : report.exhibits) {
    if (exhibit.is_notable) notable.insert(exhibit.status);
  }
  if (report.verdict != Verdict::kPass || notable.empty()) return std::string(kVerdicts[report.verdict]);
  return Join(std::vector(notable.begin(), notable.end()));
}

std::vector<const Exhibit*> MostUrgentFirst(const Report& report) {
  std::vector<const Exhibit*> exhibits;
  exhibits.reserve(report.exhibits.size());
  for (const Exhibit& exhibit : report.exhibits) exhibits.push_back(&exhibit);
  std::ranges::stable_sort(exhibits, {}, [](const Exhibit* exhibit) {
    return std::tuple(IsAsExpected(exhibit->verdict), !exhibit->is_notable, !exhibit->rule, exhibit->bug.severity);
  });
  return exhibits;
}

}  // namespace ykchaos
