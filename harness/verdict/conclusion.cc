#include "harness/verdict/conclusion.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "harness/known/known_findings.h"
#include "harness/verdict/stated_outcome.h"
#include "oracles/explain.h"
#include "oracles/figure_meter.h"
#include "oracles/judge.h"
#include "oracles/requirements.h"

namespace ykchaos {
namespace {

ReportedViolation WithNames(const History& history, const Violation& violation, bool with_timeline) {
  ReportedViolation reported = Named(violation, history.roster);
  if (with_timeline) {
    for (const Event& event : EventsBehind(history, violation))
      reported.timeline.push_back({event.at, history.Describe(event)});
  }
  return reported;
}

// The shipped defect that an expectation names, if the model lacks it. Otherwise null.
const Defect* UnmodelledDefectOf(const Expectation& expectation) {
  static const KnownFindings kShipped;
  return expectation.IsOfEnvironment() || expectation.fix() ? nullptr : kShipped.DefectCalled(expectation.because);
}

void MatchExpectations(const Scenario& scenario, FixSet fixes, RunResult& result) {
  for (const Expectation& expectation : scenario.expect) {
    if (const std::optional<Fix> fix = expectation.fix(); fix && fixes.Has(*fix)) continue;
    // No --fix can declare such a defect gone, so it need not show. It may, unless the release has fixed it.
    const Defect* unmodelled = UnmodelledDefectOf(expectation);
    if (unmodelled != nullptr && result.scheduler_version && unmodelled->IsFixedBy(result.scheduler_version->release))
      continue;
    bool shown = false;
    for (ReportedViolation& violation : result.violations) {
      if (violation.rule != expectation.rule || violation.environment != expectation.IsOfEnvironment()) continue;
      shown = true;
      if (violation.because.empty()) violation.because = expectation.because;
    }
    if (!shown && !expectation.sometimes && unmodelled == nullptr)
      result.not_shown.push_back({expectation.rule, expectation.because});
  }
}

Verdict VerdictOf(const RunResult& result, bool trusted) {
  if (!trusted) return Verdict::kInconclusive;
  if (std::ranges::any_of(result.violations, &ReportedViolation::IsUnexpected)) return Verdict::kFail;
  if (!result.doubt.empty()) return Verdict::kInconclusive;
  if (!result.lacking.empty()) return Verdict::kVacuous;
  if (!result.not_shown.empty()) return Verdict::kUnexpectedPass;
  const bool is_red =
      std::ranges::any_of(result.violations, [](const ReportedViolation& v) { return !v.because.empty(); });
  return is_red ? Verdict::kRedByDesign : Verdict::kPass;
}

std::map<std::string, std::int64_t> ByName(const Resources& amounts, const ResourceTypes& types) {
  std::map<std::string, std::int64_t> named;
  for (const ResourceType type : amounts.PositiveTypes() | amounts.NegativeTypes())
    named[types.Name(type)] = amounts[type];
  return named;
}

std::size_t CountUnfinished(const Recording& recording) {
  if (recording.ending != Ending::kAtRest) return 0;
  const IdVector<PodId, ClusterPod>& pods = recording.snapshot.cluster.pods;
  std::size_t unfinished = 0;
  for (const PodId pod : pods.ids()) {
    if (pods[pod].state == PodState::kRunning && recording.history.roster.Spec(pod).duration) ++unfinished;
  }
  return unfinished;
}

// The result must have its pods.
void AddFiguresAndReasons(const Recording& recording, RunResult& result) {
  Replay replay(recording.history);
  FigureMeter meter(replay);
  for (const Event& event : recording.history.events) {
    replay.Apply(event);
    meter.Observe(event);
  }
  result.figures = meter.Finish(recording.snapshot.at);
  for (auto& [pod, reason] : ExplainEnds(replay, recording.snapshot)) {
    const std::string name = recording.history.roster.Name(pod);
    const auto listed = std::ranges::lower_bound(result.pods, name, {}, &FinalPod::name);
    if (listed->state == recording.snapshot.cluster.pods[pod].state) listed->reason = std::move(reason);
  }
}

}  // namespace

Build Build::For(const Scenario& scenario, std::optional<Profile> profile, FixSet more_fixes) {
  Build build = {profile.value_or(scenario.profile), more_fixes};
  for (const FixInfo& fix : kFixTable) {
    if (scenario.fixes.Has(fix.id) && (fix.feature || !profile)) build.fixes.Add(fix.id);
  }
  return build;
}

FixSet Build::AllFixes() const {
  FixSet all = FixesOf(profile);
  all.Add(fixes);
  return all;
}

RunResult Conclude(const Scenario& scenario, const RunLabel& label, const Recording& recording) {
  const History& history = recording.history;
  Judgement judgement = Judge(history, recording.snapshot);
  RunResult result = {.scenario = scenario.name,
                      .seed = label.seed,
                      .target = label.target,
                      .profile = label.build.profile,
                      .fixes = label.build.fixes.Names(),
                      .digest = history.Digest(),
                      .ended = recording.snapshot.at,
                      .evictions = Evictions(history, recording.snapshot.cluster).size(),
                      .not_checked = std::move(judgement.not_checked),
                      .lacking = recording.omissions,
                      .doubt = recording.doubt,
                      .scheduler_version = recording.scheduler_version,
                      .unfinished = CountUnfinished(recording)};
  if (recording.ending == Ending::kAtRest) {
    std::ranges::move(CheckStatedOutcome(scenario, recording, result.evictions),
                      std::back_inserter(judgement.violations));
  } else if (!scenario.outcome.IsEmpty()) {
    result.not_checked.push_back(Rule::kOutcomeDiffers);
  }
  for (const Violation& violation : judgement.violations) {
    const bool is_first = result.violations.empty() || result.violations.back().rule != violation.rule;
    result.violations.push_back(WithNames(history, violation, is_first));
  }
  MatchExpectations(scenario, label.build.AllFixes(), result);
  for (const Requirement requirement : scenario.require) {
    const std::string lack = WhatIsLacking(requirement, history, recording.snapshot);
    if (!lack.empty())
      result.lacking.push_back("it requires " + std::string(kRequirements[requirement]) + ", but " + lack);
  }
  if (result.doubt.empty() && recording.ending == Ending::kOutOfTime) {
    result.doubt = "the run had not come to rest after " + FormatTime(recording.snapshot.at);
  }
  result.verdict = VerdictOf(result, recording.doubt.empty());
  return result;
}

RunResult ConcludeInFull(const Scenario& scenario, const RunLabel& label, const Recording& recording) {
  RunResult result = Conclude(scenario, label, recording);
  AddFinalState(recording, result);
  AddFiguresAndReasons(recording, result);
  return result;
}

void AddFinalState(const Recording& recording, RunResult& result) {
  const Roster& roster = recording.history.roster;
  const IdVector<PodId, ClusterPod>& pods = recording.snapshot.cluster.pods;
  // A re-created pod takes the place of the one before it.
  IdVector<PodId, std::size_t> places(pods.size());
  for (const PodId id : pods.ids()) {
    const ClusterPod& pod = pods[id];
    if (pod.state == PodState::kUnborn) continue;
    const PodId predecessor = roster.pods()[id].predecessor;
    places[id] = predecessor ? places[predecessor] : result.pods.size();
    if (!predecessor) result.pods.emplace_back();
    result.pods[places[id]] = {roster.Name(id), pod.state, pod.Exists() && pod.node ? roster.Name(pod.node) : "",
                               pod.Waits() && pod.unschedulable};
  }
  std::ranges::sort(result.pods, {}, &FinalPod::name);
  if (!recording.snapshot.scheduler) return;
  for (const CoreQueue& queue : recording.snapshot.scheduler->queues) {
    result.queues[queue.path] = {ByName(queue.allocated, roster.types()), ByName(queue.preempting, roster.types())};
  }
}

}  // namespace ykchaos
