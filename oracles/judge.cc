#include "oracles/judge.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <span>
#include <stdexcept>

#include "oracles/checks.h"
#include "oracles/explain.h"
#include "oracles/order.h"
#include "oracles/without_books.h"

namespace ykchaos {
namespace {

void CheckMoment(const Moment& moment, const Event* previous, Violations& found) {
  const Event& event = moment.event();
  switch (event.kind) {
    case EventKind::kPodFailed:
      CheckPodEnd(moment, found);
      CheckRefusal(moment, found);
      break;
    case EventKind::kPodDeleted:
      CheckPodEnd(moment, found);
      break;
    case EventKind::kBooked:
      CheckPlacement(moment, found);
      CheckNodeIsNotHeld(moment, found);
      break;
    case EventKind::kAppPlaced:
    case EventKind::kAppEntered:
      CheckAdmission(moment, found);
      break;
    case EventKind::kCallStarted:
      CheckPlaceholderCreation(moment, found);
      break;
    case EventKind::kSchedulerBroke:
      CheckBreakdown(moment, found);
      break;
    case EventKind::kMarked:
      // The marks of one decision are judged together, when the first of them comes.
      if (previous == nullptr || previous->kind != event.kind || previous->other != event.other ||
          previous->at != event.at) {
        CheckPreemptionLaws(moment, found);
      }
      break;
    default:
      break;
  }
}

void CheckRest(const Rest& rest, Violations& found) {
  for (const auto check :
       {CheckVictimsAreGone, CheckNoPodIsLost, CheckPromisedEvents, CheckBooksAgree, CheckTotals, CheckTrackedUsage,
        CheckSettled, CheckReservations, CheckStarvation, CheckQuotasAreEnforced, CheckGangs}) {
    check(rest, found);
  }
}

// Judges the rules that the evidence decides, and returns how much evidence there was.
std::optional<RestEvidence> CheckRestWithoutBooks(const Replay& replay, const Snapshot& snapshot, Violations& found) {
  const std::optional<RestEvidence> evidence = EvidenceIn(replay.history());
  if (evidence == RestEvidence::kCluster) CheckNoPodWaitsBesideRoom(replay, found);
  if (evidence != RestEvidence::kCoreEvents) return evidence;
  const SchedulerBooks books = BooksFromEvents(replay.history());
  Violations at_rest;
  CheckRest({replay, snapshot.at, snapshot.cluster, books}, at_rest);
  // The other rules have read the empty parts of these books, so what they say means nothing.
  std::ranges::copy_if(at_rest, std::back_inserter(found), [](const Violation& violation) {
    return InfoOf(violation.rule).evidence < RestEvidence::kBooks;
  });
  return evidence;
}

// Older recordings have neither the Kubernetes events nor the usage of users and groups.
void NoteWhatWasNotRecorded(const History& history, const Snapshot& snapshot, std::vector<Rule>& not_checked) {
  if (!history.posted) not_checked.push_back(Rule::kEventNotSent);
  if (!snapshot.scheduler || !snapshot.scheduler->usage) not_checked.push_back(Rule::kUsageMismatch);
  std::ranges::sort(not_checked);
  not_checked.erase(std::unique(not_checked.begin(), not_checked.end()), not_checked.end());
}

// A violation that is found at rest has stood since the last change to its first pod or node.
Time LastChange(const History& history, const Violation& violation) {
  const auto last = std::find_if(history.events.rbegin(), history.events.rend(), [&](const Event& event) {
    if (event.kind == EventKind::kPodUnschedulable || event.kind == EventKind::kAttemptFailed) return false;
    if (!violation.pods.empty()) return event.pod == violation.pods.front();
    return violation.nodes.empty() || event.node == violation.nodes.front();
  });
  return last == history.events.rend() ? 0s : last->at;
}

// Thousands of pods can break one rule in one way. The first few are enough to show it.
void KeepFirstOfEachRule(Violations& violations) {
  constexpr std::size_t kMost = 20;
  std::ranges::stable_sort(violations, {}, [](const Violation& v) { return std::pair(v.rule, v.environment); });
  Violations kept;
  for (auto first = violations.begin(); first != violations.end();) {
    const auto last = std::find_if(first, violations.end(), [&](const Violation& other) {
      return other.rule != first->rule || other.environment != first->environment;
    });
    const auto count = static_cast<std::size_t>(last - first);
    std::move(first, first + static_cast<std::ptrdiff_t>(std::min(count, kMost)), std::back_inserter(kept));
    if (count > kMost) kept.back().details.push_back("and " + std::to_string(count - kMost) + " more of this rule");
    first = last;
  }
  violations = std::move(kept);
}

}  // namespace

RestJudgement JudgeAtRest(const History& history, const Snapshot& snapshot) {
  if (!snapshot.scheduler) throw std::logic_error("the snapshot has no books");
  Replay replay(history);
  for (const Event& event : history.events) replay.Apply(event);
  const Rest rest = {replay, snapshot.at, snapshot.cluster, *snapshot.scheduler};
  RestJudgement judgement;
  CheckRest(rest, judgement.violations);
  WaitExplainer explainer(rest);
  for (const PodId pod : history.roster.pods().ids()) {
    if (snapshot.cluster.pods[pod].Waits() && !history.roster.Spec(pod).foreign)
      judgement.waits.emplace_back(pod, explainer.Why(pod));
  }
  return judgement;
}

Judgement Judge(const History& history, const Snapshot& snapshot) {
  Judgement judgement;
  Violations& found = judgement.violations;
  Replay replay(history);
  OrderJudge order(replay);
  const std::span<const Event> events = history.events;
  for (std::size_t i = 0; i < events.size(); ++i) {
    CheckMoment({replay, events.subspan(i)}, i > 0 ? &events[i - 1] : nullptr, found);
    order.Observe(events[i], found);
    replay.Apply(events[i]);
  }

  if (snapshot.at_rest && snapshot.scheduler) {
    CheckRest({replay, snapshot.at, snapshot.cluster, *snapshot.scheduler}, found);
  } else {
    CheckForStorm(history, found);
    const std::optional<RestEvidence> evidence =
        snapshot.at_rest ? CheckRestWithoutBooks(replay, snapshot, found) : std::nullopt;
    for (const RuleInfo& rule : kRuleTable) {
      if (rule.needs_rest && (!evidence || *evidence < rule.evidence)) judgement.not_checked.push_back(rule.id);
    }
  }
  NoteWhatWasNotRecorded(history, snapshot, judgement.not_checked);

  KeepFirstOfEachRule(found);
  for (Violation& violation : found) {
    if (violation.began == kNever) violation.began = LastChange(history, violation);
  }
  return judgement;
}

}  // namespace ykchaos
