#include "harness/search/campaign/campaign_report.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "harness/known/defect_bug.h"
#include "harness/recording/recording_file.h"
#include "harness/scenario/scenario_writer.h"
#include "harness/search/campaign/binary_report.h"
#include "harness/search/campaign/known_findings.h"
#include "harness/search/campaign/operator_report.h"
#include "harness/search/investigate/investigate.h"

namespace ykchaos {
namespace {

std::string Share(std::uint64_t part, std::uint64_t whole) {
  return fmt::format("{}%", whole == 0 ? 0 : 100 * part / whole);
}

std::vector<std::string> NotesOn(const Finding& finding, const Findings& all) {
  const Cause& cause = finding.cause;
  std::vector<std::string> notes;
  if (cause.only_live) return NotesOnBinaryFinding(finding);
  if (cause.cure.empty()) {
    notes.emplace_back("No set of fixes ends this failure, so it is not one of the model's known defects.");
  }
  if (!cause.cure.empty())
    notes.push_back(fmt::format("In the simulator --fix {} removes it.", Join(cause.cure.Names(), ",")));
  std::vector<Rule> others;
  for (const Finding* other : all.OtherSymptoms(finding)) {
    if (other->is_direct) others.push_back(other->cause.rule);
  }
  if (!others.empty())
    notes.push_back(fmt::format("On other scenarios the same defect breaks {}.", Join(RuleNames(others))));
  if (!finding.also_needs.empty())
    notes.push_back(
        fmt::format("For the scenario to break no rule at all, it also needs {}.", Join(finding.also_needs.Names())));
  notes.push_back(fmt::format("It shows on {} of {} simulated seeds.", finding.failing_seeds, kSteadySeeds));
  notes.push_back(fmt::format("On the real binary: {}.", finding.confirmation.Describe()));
  return notes;
}

// What tells the finding from the others of its rule: "in objects.Queue.TryAllocate (queue.go:12)".
std::string SettingOf(const Cause& cause) {
  if (!cause.place.function.empty())
    return fmt::format("in {}{}", cause.place.function, cause.place.line.empty() ? "" : " (" + cause.place.line + ")");
  if (cause.needs.empty()) return cause.only_live ? "with plain pods" : "in the simulator";
  std::string needs = Join(std::vector(cause.needs.begin(), cause.needs.end()));
  std::ranges::replace(needs, '-', ' ');
  return fmt::format("(with {})", needs);
}

void DescribeBug(const Finding& finding, const Campaign& campaign, Bug& bug) {
  bug.title = TitleOf(finding.cause.rule, SettingOf(finding.cause));
  std::vector<const Defect*> defects = DefectsBehind(finding.cause, campaign.accepted);
  std::ranges::stable_sort(defects, {}, &Defect::severity);
  if (!defects.empty()) DescribeAs(*defects[0], bug);
  for (std::size_t i = 1; i < defects.size(); ++i) bug.title += fmt::format(" (with {})", defects[i]->id);
  bug.investigation = finding.investigation;
  // On the model an investigation takes milliseconds, so none is stored. A user's queues could make it long.
  if (finding.cause.only_live || finding.investigation.shown > 0 || campaign.plan.tree != nullptr) return;
  const Subject model = {*campaign.plan.model, Build::For(finding.scenario).AllFixes()};
  bug.investigation = Investigate(model, finding.scenario, finding.cause.rule).investigation;
  // The report shows the binary's run, if there is one.
  if (!finding.recording.empty()) bug.investigation.timeline.clear();
}

std::vector<std::string> NotesOnStanding(const Finding& finding, const KnownFindings& known) {
  std::vector<std::string> notes;
  const Acceptance* entry = known.AcceptanceOf(finding.cause.Name());
  if (entry != nullptr && !entry->reason.empty()) notes.push_back("It is accepted: " + entry->reason);
  if (finding.on_base.played > 0) {
    notes.push_back(
        fmt::format("The base shows it in {} of {}.", finding.on_base.shown, Plural(finding.on_base.played, "run")));
  } else if (StandingOf(finding, known) == Standing::kBack) {
    notes.emplace_back("It looks like a known defect that this release should no longer have.");
  }
  return notes;
}

Exhibit ExhibitOf(const Finding& finding, const Campaign& campaign) {
  const Showing showing = Show(*campaign.plan.model, finding);
  Exhibit exhibit = ExhibitOf(showing.result, &showing.recording.history, finding.cause.rule);
  DescribeBug(finding, campaign, exhibit.bug);
  exhibit.verdict =
      IsNew(finding, campaign.accepted) && campaign.plan.tree == nullptr ? Verdict::kFail : Verdict::kRedByDesign;
  exhibit.status = kStandings[StandingOf(finding, campaign.accepted)];
  if (finding.IsOnlyVirtual()) {
    exhibit.verdict = Verdict::kRedByDesign;
    exhibit.status += ", only in virtual time";
  } else if (finding.confirmation.played > 0) {
    exhibit.status += ", " + finding.confirmation.Describe();
  }
  if (finding.live.shown > 0) exhibit.status += ", and live";
  exhibit.notes = NotesOnStanding(finding, campaign.accepted);
  for (std::string& note : NotesOn(finding, campaign.result.findings)) exhibit.notes.push_back(std::move(note));
  exhibit.scenario = ScenarioText(finding.scenario);
  return exhibit;
}

Section Summary(const Campaign& campaign) {
  const CampaignPlan& plan = campaign.plan;
  const CampaignResult& result = campaign.result;
  const std::vector<const Finding*> findings = result.findings.InOrder();
  const auto count = [&](const auto& holds) {
    return static_cast<std::size_t>(std::ranges::count_if(findings, holds));
  };
  const std::string shard =
      plan.shard.count > 1 ? fmt::format(", shard {}/{}", plan.shard.index, plan.shard.count) : "";
  const std::string fixes = plan.build.fixes.empty() ? "" : " with " + JoinSome(plan.build.fixes.Names());
  Section summary = {"Summary"};
  std::vector<std::string>& lines = summary.lines;
  if (result.interrupted) lines.emplace_back("Interrupted: this is what had been found.");
  if (plan.tree != nullptr && result.runs == 0) return summary;
  if (plan.tree == nullptr)
    lines.push_back(fmt::format("{}: {} new.", Plural(findings.size(), "finding"),
                                count([&](const Finding* finding) { return IsNew(*finding, campaign.accepted); })));
  lines.push_back(fmt::format("{} of {}{}, seed {}{}: {} preempt, and {} break a rule.",
                              Plural(result.runs, "simulated run"), kProfiles[plan.build.profile], fixes, plan.seed,
                              shard, Share(result.preempting, result.runs), Share(result.failing, result.runs)));
  if (VerdictOf(campaign) == Verdict::kVacuous)
    lines.emplace_back("Vacuous: fewer than one run in ten preempts, so the campaign proves nothing.");
  const auto reached = std::ranges::count_if(result.probes, [](std::uint64_t runs) { return runs > 0; });
  lines.push_back(fmt::format(
      "{} of {} probes (rare branches of the model) were reached, and {} played twice to check determinism.", reached,
      kProbeTable.size(), Plural(result.audited, "run")));
  for (const std::string& line : SummaryOfBinary(result)) lines.push_back(line);
  return summary;
}

Section SectionOf(const std::string& title, const Incidents& incidents) {
  Section section = {title};
  for (const Incident& incident : incidents.kept)
    section.lines.push_back(fmt::format("{}: {}", incident.name, incident.message));
  if (incidents.count > incidents.kept.size())
    section.lines.push_back(fmt::format("and {} more", incidents.count - incidents.kept.size()));
  return section;
}

std::vector<Section> Appendices(const Campaign& campaign) {
  const CampaignResult& result = campaign.result;
  Section gone = {"Accepted findings that did not appear"};
  for (const Acceptance& entry : NoLongerFound(campaign))
    gone.lines.push_back(entry.finding +
                         (entry.cure.empty() ? "" : ": ykchaos ships this defect, so the entry can go"));
  Section unreached = {"Probes never reached"};
  for (const ProbeInfo& probe : kProbeTable) {
    if (result.probes[static_cast<std::size_t>(probe.id)] == 0)
      unreached.lines.push_back(fmt::format("{}: {}", probe.name, probe.summary));
  }
  // One config cannot reach most probes, so the list would tell an operator nothing. A search of the binary does not go
  // by probes.
  if (result.runs == 0 || campaign.plan.tree != nullptr || result.live_runs > 0) unreached.lines.clear();
  if (result.runs == 0) gone.lines.clear();
  std::vector<Section> sections = {OnlyVirtualSection(result),
                                   SectionOf("Faults of ykchaos itself", result.own_faults),
                                   SectionOf("Drift between the model and the binary", result.drift),
                                   SectionOf("Inconclusive runs on the binary", result.doubts),
                                   SectionOf("Simulated runs that never came to rest", result.restless),
                                   gone,
                                   unreached,
                                   CoverageSection(result)};
  std::erase_if(sections, [](const Section& section) { return section.lines.empty(); });
  return sections;
}

}  // namespace

Showing Show(const Target& model, const Finding& finding) {
  const Scenario& scenario = finding.scenario;
  const RunLabel label = {scenario.seed, model.kind(), Build::For(scenario)};
  StoredRun run = !finding.recording.empty()
                      ? RecordingFromJson(finding.recording, scenario.name)
                      : StoredRun{{}, label, model.Play(scenario, label.seed, label.build.AllFixes())};
  Showing showing = {std::move(run.recording)};
  showing.result = ConcludeInFull(scenario, run.label, showing.recording);
  std::ranges::stable_partition(showing.result.violations, [&](const ReportedViolation& violation) {
    return violation.rule == finding.cause.rule;
  });
  return showing;
}

Report ReportOn(const Campaign& campaign) {
  Report report = {"ykchaos explore", VerdictOf(campaign), {Summary(campaign)}, {}, Appendices(campaign)};
  for (const Finding* finding : campaign.result.findings.InOrder())
    report.exhibits.push_back(ExhibitOf(*finding, campaign));
  if (campaign.plan.tree != nullptr) report.opening.insert(report.opening.begin(), GeneralDefectsOf(campaign));
  return report;
}

}  // namespace ykchaos
