#include "reports/report.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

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

}  // namespace

Exhibit ExhibitOf(const RunResult& result, const History* history) {
  Exhibit exhibit = {.name = result.scenario,
                     .verdict = result.verdict,
                     .status = std::string(kVerdicts[result.verdict]),
                     .headline = Plural(result.evictions, "eviction") + "; " + DescribePods(result),
                     .explanation = Explain(result)};
  if (history != nullptr && !history->events.empty()) exhibit.chart = ChartOf(*history, result);
  if (const ReportedViolation* lead = LeadViolation(result);
      lead != nullptr && !lead->environment && result.verdict != Verdict::kInconclusive) {
    exhibit.rule = lead->rule;
    exhibit.headline = lead->message;
  }
  exhibit.seen_on = WhereItRan(result);
  return exhibit;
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
    return std::pair(IsAsExpected(exhibit->verdict), !exhibit->is_notable);
  });
  return exhibits;
}

}  // namespace ykchaos
