#include "harness/search/campaign/follow_up.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/base/signals.h"
#include "core/base/workers.h"
#include "harness/recording/recording_file.h"
#include "harness/search/campaign/binary_runs.h"
#include "harness/search/campaign/known_findings.h"
#include "reports/json_report.h"

namespace ykchaos {
namespace {

std::vector<Finding*> ShownOnBinary(Campaign& campaign) {
  std::vector<Finding*> findings;
  for (const Finding* finding : campaign.result.findings.InOrder()) {
    if (finding->confirmation.shown > 0) findings.push_back(&campaign.result.findings.Edit(finding->cause));
  }
  return findings;
}

// The line of a crash moves from build to build, so only its function is compared.
bool ShowsAgain(const BinaryRun& run, const Cause& cause) {
  return run.trial.Breaks(cause.rule) &&
         (cause.place.function.empty() || PlaceOf(run.recording, cause.rule).function == cause.place.function);
}

// With `count` seeds from the finding's own, or with `until_shown` as many of them as it takes.
Confirmation PlayAgain(const BinaryRuns& runs, const Finding& finding, std::uint64_t count, bool until_shown) {
  Confirmation tally;
  for (std::uint64_t first = 0; first < count && (!until_shown || tally.shown == 0) && !Interrupted();) {
    const std::uint64_t at_once = std::min<std::uint64_t>(first == 0 ? 1 : runs.jobs(), count - first);
    const auto scenario_at = [&](std::size_t index) {
      Scenario scenario = finding.scenario;
      scenario.seed += first + index;
      return scenario;
    };
    for (const BinaryRun& run : runs.Play(at_once, scenario_at)) {
      ++tally.played;
      tally.shown += ShowsAgain(run, finding.cause) ? 1 : 0;
    }
    first += at_once;
  }
  return tally;
}

}  // namespace

void CompareWithBase(Campaign& campaign, const Target& binary, const Target& base, std::size_t jobs) {
  const std::uint64_t tries = base.kind() == TargetKind::kLive ? 3 : kSteadySeeds;
  // These runs are no part of the search, and the base's coverage is not the binary's.
  CampaignResult uncounted;
  const BinaryRuns on_base(base, campaign, jobs, uncounted);
  const BinaryRuns on_binary(binary, campaign, jobs, uncounted);
  for (Finding* finding : ShownOnBinary(campaign)) {
    Confirmation tally = PlayAgain(on_base, *finding, tries, true);
    // A known defect that the binary shows only now and then may have escaped the base by chance.
    if (tally.shown == 0 && IsKnown(finding->cause, campaign.accepted) &&
        (tally.played < tries || 2 * PlayAgain(on_binary, *finding, tries, false).shown < tries))
      tally = {};
    if (!Interrupted()) finding->on_base = tally;
  }
  campaign.result.interrupted = campaign.result.interrupted || Interrupted();
}

void InvestigateNewFindings(Campaign& campaign, const Subject& binary, std::size_t jobs, Deadline deadline) {
  std::vector<Finding*> findings = ShownOnBinary(campaign);
  std::erase_if(findings, [&](const Finding* finding) { return !IsNew(*finding, campaign.accepted); });
  Work work = {.pieces = findings.size(), .wants_more = [&](std::size_t /*index*/) { return !HasPassed(deadline); }};
  // The reply's first line is the investigation, and the rest is the run that it tells of.
  work.produce = [&](std::size_t index) {
    const Finding& finding = *findings[index];
    const Inquiry inquiry = Investigate(binary, finding.scenario, finding.cause.rule, deadline);
    if (!inquiry.recording) return std::string();
    return InvestigationToJson(inquiry.investigation) + "\n" +
           RecordingToJson(finding.scenario, {inquiry.seed, binary.target.kind(), campaign.plan.build},
                           *inquiry.recording);
  };
  work.consume = [&](std::size_t index, const std::string& reply) {
    if (reply.empty()) return;
    findings[index]->investigation = InvestigationFromJson(reply.substr(0, reply.find('\n')));
    findings[index]->recording = reply.substr(reply.find('\n') + 1);
  };
  // The finding is still reported, only with less detail.
  work.retries_after_death = [](std::uint64_t /*step*/) { return false; };
  if (!findings.empty() && !Interrupted()) RunInWorkers(work, jobs);
}

}  // namespace ykchaos
