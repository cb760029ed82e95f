#include "harness/cli/campaign_output.h"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <system_error>

#include <fmt/core.h>

#include "core/base/text_file.h"
#include "harness/cli/out_folder.h"
#include "harness/cli/verdict_printer.h"
#include "harness/export/limits.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/campaign/binary_report.h"
#include "harness/search/campaign/campaign_file.h"
#include "harness/search/campaign/campaign_report.h"
#include "harness/search/campaign/known_findings.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

constexpr std::size_t kMostExplained = 3;

void PrintSections(const std::vector<Section>& sections) {
  for (const Section& section : sections) {
    std::cout << section.title << '\n';
    for (const std::string& line : section.lines) std::cout << "  " << line << '\n';
    std::cout << '\n';
  }
}

void Print(const Report& report, const std::filesystem::path& page) {
  // The summary comes last here, where the eye ends.
  const auto summary = std::ranges::find(report.opening, "Summary", &Section::title);
  PrintSections({report.opening.begin(), summary});
  std::size_t explained = 0;
  for (const bool is_new : {true, false}) {
    for (const Exhibit& exhibit : report.exhibits) {
      if ((exhibit.verdict == Verdict::kFail) != is_new) continue;
      std::cout << fmt::format(
          "{} {}\n", Coloured(fmt::format("{:<6}", exhibit.status), exhibit.verdict, WantsColour()), exhibit.name);
      if (!is_new || ++explained > kMostExplained) continue;
      std::cout << fmt::format("    {}: {}\n", kSeverities[exhibit.bug.severity], exhibit.Title());
      for (const std::string& note : exhibit.notes) std::cout << "    " << note << '\n';
      std::cout << exhibit.explanation << "    Replay: " << exhibit.replay << "\n\n";
    }
  }
  if (!report.exhibits.empty()) std::cout << '\n';
  PrintSections(report.closing);
  PrintSections({summary, report.opening.end()});
  std::cout << fmt::format("{}: see {}\n", Coloured(kVerdicts[report.verdict], report.verdict, WantsColour()),
                           page.string());
}

void KeepIncidents(const OutFolder& out, const char* folder, const Incidents& incidents) {
  for (const Incident& incident : incidents.kept) {
    if (!incident.scenario.empty()) out.Below(folder).WriteOnce(incident.name, ".yaml", incident.scenario);
  }
}

}  // namespace

ExitStatus WriteCampaign(const Campaign& campaign, const std::optional<GuaranteeReport>& guarantees,
                         const Arguments& arguments) {
  const OutFolder out(arguments.out);
  // campaign.json is written first, because `merge` can make every other file from it again.
  Verdict verdict = VerdictOf(campaign);
  if (guarantees && (verdict == Verdict::kPass || VerdictOf(*guarantees) == Verdict::kFail))
    verdict = VerdictOf(*guarantees);
  const std::string json =
      guarantees ? AddToCampaignJson(*guarantees, verdict, CampaignToJson(campaign)) : CampaignToJson(campaign);
  out.WriteNew("campaign", ".json", json);
  Report report = ReportOn(campaign);
  const OutFolder findings = out.Below("findings");
  const std::vector<const Finding*> found = campaign.result.findings.InOrder();
  for (std::size_t i = 0; i < found.size(); ++i) {
    Exhibit& exhibit = report.exhibits[i];
    exhibit.replay = fmt::format("{} run {}", ShellWord(arguments.program),
                                 ShellWord(findings.WriteOnce(exhibit.name, ".yaml", exhibit.scenario)));
    exhibit.bug.left_out_of_export = LeftOutOfExport(found[i]->scenario);
    for (const Finding* other : campaign.result.findings.OtherSymptoms(*found[i])) {
      if (other->is_direct)
        out.Below("symptoms").WriteOnce(other->cause.Name(), ".yaml", ScenarioText(other->scenario));
    }
    if (!found[i]->cause.only_live) continue;
    exhibit.replay +=
        fmt::format(" --target {} --scheduler ", kTargets[Show(*campaign.plan.model, *found[i]).result.target]) +
        (arguments.scheduler.empty() ? "PATH" : ShellWord(arguments.scheduler));
    for (const std::string& variable : arguments.environment) exhibit.replay += " --env " + ShellWord(variable);
    if (campaign.plan.build.profile != Profile::kRelease)
      exhibit.replay += fmt::format(" --profile {}", kProfiles[campaign.plan.build.profile]);
    if (!campaign.plan.build.fixes.empty()) exhibit.replay += " --fix " + Join(campaign.plan.build.fixes.Names(), ",");
  }
  report.verdict = verdict;
  if (guarantees) {
    AddToReport(*guarantees, report);
    // For an operator, one paragraph and the files in findings/ are enough on the scheduler's own defects. They are
    // listed one by one only if they were also played on a binary.
    if (campaign.result.live_runs == 0) report.exhibits.clear();
  }
  for (const auto& [name, scenario] : report.examples) out.Below("examples").WriteOnce(name, ".yaml", scenario);
  out.WriteNew("known", ".yaml",
               KnownFindingsText(KnownAfter(campaign)) + (guarantees ? AcceptedHarmsText(*guarantees) : ""));
  if (const std::string text = CoveragePage(campaign.result); !text.empty()) out.WriteNew("coverage", ".txt", text);
  KeepIncidents(out, "crashes", campaign.result.own_faults);
  KeepIncidents(out, "drift", campaign.result.drift);
  KeepIncidents(out, "inconclusive", campaign.result.doubts);
  KeepIncidents(out, "inconclusive", campaign.result.restless);
  const std::filesystem::path page = out.WriteReports(report);
  if (arguments.json) {
    std::cout << json;
  } else {
    Print(report, page);
  }
  return StatusOf(report.verdict == Verdict::kFail || report.verdict == Verdict::kVacuous,
                  report.verdict == Verdict::kInconclusive);
}

std::filesystem::path KnownFileAt(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored) ? path / "known.yaml" : path;
}

Known LoadKnown(const std::string& path) {
  if (path.empty()) return {};
  const std::filesystem::path file = KnownFileAt(path);
  const std::string text = ReadTextFile(file);
  return {ReadKnownFindings(text, file), ReadAcceptedHarms(text, file)};
}

}  // namespace ykchaos
