#include "harness/operator/audit/audit.h"

#include <algorithm>
#include <functional>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "harness/yunikorn/config/config_source.h"
#include "oracles/judge.h"

namespace ykchaos {
namespace {

// Longer than a pod takes to reach the core, and than the gap between two attempts to preempt.
constexpr Duration kLeastGap = 20s;
// Without a pod list a victim may be terminating, for 30 s by default.
constexpr Duration kLeastGapWithoutList = 60s;

std::string IdentityOf(const Violation& violation, const ClusterFacts& facts) {
  const bool is_of_numbers = violation.rule == Rule::kTotalMismatch || violation.pods.empty();
  return fmt::format("{} {}", kRules[violation.rule],
                     is_of_numbers ? std::string_view(violation.message) : facts.pods[violation.pods[0].value].uid);
}

void NoteWhatIsMissing(const ClusterDump& dump, const ClusterFacts& facts, Audit& audit) {
  std::vector<std::string>& notices = audit.notices;
  if (const std::string notice = OtherReleaseNotice(dump.file, dump.release); !notice.empty())
    notices.push_back(notice);
  if (!dump.lists_foreign_pods)
    notices.emplace_back(
        "this release does not list foreign allocations, so the pods of other schedulers were not checked");
  if (!dump.listed_pods)
    notices.emplace_back(
        "without --pods the shim's cache stands in for the cluster, and a victim that is terminating looks stuck");
  notices.insert(notices.end(), facts.notices.begin(), facts.notices.end());
  for (const RuleInfo& rule : kRuleTable) {
    const bool needs_cache = rule.id == Rule::kNodeWithoutBind || rule.id == Rule::kBoundElsewhere ||
                             rule.id == Rule::kUnboundPodAssumed || rule.id == Rule::kUnknownNode ||
                             rule.id == Rule::kShimCacheStale || rule.id == Rule::kNodeViewStale;
    const bool is_in_no_dump = rule.id == Rule::kEventNotSent || rule.id == Rule::kUsageMismatch;
    if (!rule.needs_rest || is_in_no_dump || rule.id == Rule::kGangStartedPartly || (needs_cache && !dump.cache))
      audit.not_checked.push_back(rule.id);
  }
}

}  // namespace

bool Audit::HasFirmViolation() const {
  return std::ranges::count(violations, false, &AuditedViolation::is_suspected) > 0;
}

std::size_t Audit::CountStarved() const { return std::ranges::count(waiting, true, &ExplainedPod::is_starved); }

void Auditor::Add(const ClusterDump& dump) {
  const ClusterFacts facts = GatherFacts(dump);
  const Reconstruction state = Reconstruct(dump, facts);
  const Roster& roster = state.history.roster;
  RestJudgement judgement = JudgeAtRest(state.history, state.snapshot);
  OfDump& of_dump = dumps_.emplace_back(OfDump{dump.taken,
                                               dump.scheduler_started,
                                               dump.listed_pods.has_value(),
                                               {.taken = dump.taken, .nodes = dump.nodes.size()}});
  NoteWhatIsMissing(dump, facts, of_dump.audit);
  of_dump.audit.pods = std::ranges::count_if(facts.pods, &PodFacts::IsLive);
  of_dump.audit.rejected = RejectedPods(dump);
  const CertaintyJudge judge(dump, facts, state);
  for (Violation& violation : judgement.violations) {
    const Certainty certainty = judge.Weigh(violation);
    if (certainty == Certainty::kNone) continue;
    // A dump does not show the shim's tasks, and only a pod list shows deletion timestamps.
    std::erase_if(violation.details, [&](const std::string& detail) {
      return detail.starts_with("task:") || (detail.starts_with("pod:") && !dump.listed_pods);
    });
    of_dump.violations.push_back(
        {{Named(violation, roster), false, AdviceOn(violation, facts)}, certainty, IdentityOf(violation, facts)});
  }
  for (const auto& [id, reason] : judgement.waits) {
    const PodFacts& pod = facts.pods[id.value];
    const bool has_signalled =
        (pod.is_ask && pod.entry->has_signalled) || (pod.object != nullptr && pod.object->unschedulable != kNever);
    const PodSpec& spec = roster.Spec(id);
    ExplainedPod& entry = of_dump.audit.waiting.emplace_back(ExplainedPod{
        roster.Name(id), spec.app, spec.queue, WhyItIsPending(pod, dump, reason.text), has_signalled, reason.cause});
    if (!pod.is_ask && !pod.is_allocated && entry.reason != reason.text) entry.cause = WaitCause::kHeldByShim;
    entry.obstacle = entry.reason;
    const std::string size = roster.types().Describe(spec.request);
    if (const std::size_t at = entry.obstacle.find(size); at != std::string::npos)
      entry.obstacle.erase(at, size.size());
    entry.age = std::max<Duration>(dump.taken - pod.created, 0s);
    entry.is_starved = reason.is_starved && entry.age >= longest_wait_;
  }
  std::ranges::stable_sort(of_dump.audit.waiting, std::greater(), &ExplainedPod::age);
}

Audit Auditor::Finish() {
  std::ranges::stable_sort(dumps_, {}, &OfDump::taken);
  OfDump& last = dumps_.at(dumps_.size() - 1);
  Audit audit = std::move(last.audit);
  std::set<std::string> lasting;
  std::set<std::string> suspected_before;
  for (const OfDump& earlier : std::span(dumps_).first(dumps_.size() - 1)) {
    const Duration least_gap = last.has_pod_list ? kLeastGap : kLeastGapWithoutList;
    const bool settles = last.taken - earlier.taken >= least_gap && earlier.scheduler_started == last.scheduler_started;
    if (!settles)
      audit.notices.push_back(fmt::format(
          "an earlier dump settles nothing unless it is at least {} older, with no restart of the scheduler between",
          FormatDuration(least_gap)));
    for (const Weighed& weighed : earlier.violations) {
      if (settles) lasting.insert(weighed.identity);
      if (weighed.certainty == Certainty::kSuspected) suspected_before.insert(weighed.identity);
    }
  }
  for (Weighed& weighed : last.violations) {
    suspected_before.erase(weighed.identity);
    const Certainty certainty = lasting.contains(weighed.identity) ? Certainty::kFirm : weighed.certainty;
    weighed.found.is_suspected = certainty == Certainty::kSuspected;
    if (certainty >= Certainty::kSuspected) audit.violations.push_back(std::move(weighed.found));
  }
  audit.cleared = suspected_before.size();
  std::ranges::stable_sort(audit.violations, {}, [](const AuditedViolation& found) {
    return std::pair(found.is_suspected, found.violation.rule);
  });
  return audit;
}

}  // namespace ykchaos
