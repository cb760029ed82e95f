#include "harness/search/campaign/binary_report.h"

#include <algorithm>
#include <cstdint>
#include <map>

#include <fmt/core.h>

namespace ykchaos {
namespace {

std::uint64_t PercentOf(std::uint64_t part, std::uint64_t whole) { return whole == 0 ? 0 : 100 * part / whole; }

std::string DescribeReached(const FileCoverage& file) {
  return fmt::format("{}% of {}", PercentOf(file.reached, file.statements), Plural(file.statements, "statement"));
}

}  // namespace

std::vector<std::string> SummaryOfBinary(const CampaignResult& result) {
  if (result.live_runs == 0) return {};
  std::vector<std::string> lines = {fmt::format("{} on the real binary, {} of them inconclusive, with {}",
                                                Plural(result.live_runs, "run"), result.doubts.count,
                                                Plural(result.fresh_live_scenarios, "fresh scenario"))};
  if (result.fresh_preempting)
    lines.back() +=
        fmt::format(", of which {}% preempt", PercentOf(*result.fresh_preempting, result.fresh_live_scenarios));
  lines.back() += '.';
  const std::vector<const Finding*> findings = result.findings.InOrder();
  const auto shown = std::ranges::count_if(findings, [](const Finding* any) { return any->confirmation.shown > 0; });
  const auto tried = std::ranges::count_if(findings, [](const Finding* any) { return any->confirmation.played > 0; });
  lines.push_back(fmt::format("Findings on the binary: {} confirmed, {} not reproduced, {} not tried.", shown,
                              tried - shown, std::ssize(findings) - tried));
  if (result.coverage.functions.empty())
    lines.emplace_back("Go coverage was not measured: that takes a -cover build, on the virtual target.");
  return lines;
}

std::vector<std::string> NotesOnBinaryFinding(const Finding& finding) {
  const Cause& cause = finding.cause;
  std::vector<std::string> notes = {"Only the binary does this: no defect of the simulator explains it."};
  if (!cause.defect.empty()) notes = {fmt::format("It has the sign of {}.", cause.defect)};
  if (!cause.place.function.empty()) {
    notes.push_back(fmt::format("It happens in {}{}.", cause.place.function,
                                cause.place.line.empty() ? "" : ", at " + cause.place.line));
  }
  if (!finding.also_breaks.empty())
    notes.push_back(fmt::format("The same run also breaks {}.", Join(RuleNames(finding.also_breaks))));
  notes.push_back(fmt::format("It fails in {} of {} on the binary.", finding.confirmation.shown,
                              Plural(finding.confirmation.played, "run")));
  if (finding.live.played > 0) notes.push_back(fmt::format("On the live target: {}.", finding.live.Describe()));
  return notes;
}

Section OnlyVirtualSection(const CampaignResult& result) {
  Section section = {"Findings that show only in virtual time, and do not fail the campaign"};
  for (const Finding* finding : result.findings.InOrder()) {
    if (!finding->IsOnlyVirtual()) continue;
    section.lines.push_back(fmt::format("{}: in {} of {} virtual runs, and in none of {} live ones",
                                        finding->cause.Name(), finding->confirmation.shown,
                                        finding->confirmation.played, finding->live.played));
  }
  return section;
}

// The packages that schedule, and the files that preempt. The rest is mostly REST, metrics and clients.
Section CoverageSection(const CampaignResult& result) {
  std::map<std::string, FileCoverage> sums;
  for (const FileCoverage& file : result.coverage.ByFile(result.reached)) {
    const std::string package = file.path.substr(0, file.path.rfind('/'));
    if (package.find("/scheduler") == std::string::npos && package.find("/cache") == std::string::npos) continue;
    sums[package].statements += file.statements;
    sums[package].reached += file.reached;
    if (file.path.find("preempt", package.size()) != std::string::npos) sums[file.path] = file;
  }
  Section section = {"Go code reached"};
  for (const auto& [path, sum] : sums) section.lines.push_back(fmt::format("{}: {}", path, DescribeReached(sum)));
  if (!result.coverage.functions.empty())
    section.lines.emplace_back("coverage.txt has every file, and names the functions that were never entered.");
  return section;
}

std::string CoveragePage(const CampaignResult& result) {
  if (result.coverage.functions.empty()) return "";
  std::string page = "# ykchaos coverage: each Go file, and below it the functions that were never entered.\n";
  for (const FileCoverage& file : result.coverage.ByFile(result.reached)) {
    page += fmt::format("{}: {}\n", file.path, DescribeReached(file));
    for (const std::string& function : file.never_entered) page += fmt::format("    {}\n", function);
  }
  return page;
}

}  // namespace ykchaos
