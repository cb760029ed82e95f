#include "harness/search/investigate/story.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <tuple>
#include <utility>
#include <variant>

#include "harness/stage/call_points.h"

namespace ykchaos {
namespace {

constexpr std::size_t kMostLastEvents = 8;

// When the step began or the fault first fired. None if the condition is neither, or never came about.
std::optional<Time> TimeOfCondition(const Condition& condition, const Scenario& scenario, const History& history) {
  if (condition.fault) {
    const std::string fault = scenario.faults[*condition.fault].Describe();
    const auto fired = std::ranges::find_if(history.events, [&](const Event& event) {
      return event.kind == EventKind::kFaultFired && history.notes[event.other] == fault;
    });
    return fired == history.events.end() ? std::nullopt : std::optional(fired->at);
  }
  if (!condition.step) return std::nullopt;
  const Step& step = scenario.steps[*condition.step];
  if (!step.after) return step.at;
  std::uint32_t heard = 0;
  for (const Event& event : history.events) {
    if (event.kind == EventKind::kCallStarted && FailPointOf(event.As<Call>()) == step.after->call &&
        GlobMatches(step.after->pods, history.roster.Name(event.pod)) && ++heard == step.after->count)
      return std::max(step.at, event.at + step.after->delay);
  }
  return std::nullopt;
}

// A violation such as a crash names no pod, so nothing picks events for it. What the core did last has to do.
void AddLastEvents(const History& history, Time end, std::vector<TimelineEntry>& timeline) {
  std::size_t added = 0;
  for (const Event& event : std::views::reverse(history.events)) {
    const bool is_telling = event.kind == EventKind::kMarked || event.kind == EventKind::kBooked ||
                            event.kind == EventKind::kUnbooked || event.kind == EventKind::kReserved ||
                            event.kind == EventKind::kAskAdded || event.kind == EventKind::kAppEntered;
    if (is_telling && event.at <= end && ++added <= kMostLastEvents)
      timeline.insert(timeline.begin(), {event.at, history.Describe(event)});
  }
}

}  // namespace

void TellStory(const Scenario& scenario, const History& history, const ReportedViolation& violation,
               const std::vector<const Condition*>& needed, Investigation& investigation) {
  std::vector<TimelineEntry>& timeline = investigation.timeline;
  std::vector<std::pair<const Condition*, Time>> timed;
  for (const Condition* condition : needed) {
    if (const std::optional<Time> at = TimeOfCondition(*condition, scenario, history))
      timed.emplace_back(condition, *at);
  }
  // Every failure needs pods, so a fault or any other step tells more than a submit does.
  const auto trigger = std::ranges::max_element(timed, {}, [&](const auto& entry) {
    const std::optional<std::size_t> step = entry.first->step;
    return std::tuple(!step || !std::holds_alternative<Submit>(scenario.steps[*step].action), entry.second,
                      entry.first);
  });
  for (const auto& [condition, at] : timed) {
    const bool is_trigger = condition == trigger->first;
    if (is_trigger) investigation.trigger = condition->text;
    // A fault has an event of its own.
    if (is_trigger || condition->step) timeline.push_back({at, (is_trigger ? "CAUSE: " : "STEP: ") + condition->text});
  }
  std::vector<TimelineEntry> events = violation.timeline;
  if (violation.pods.empty()) AddLastEvents(history, violation.began, events);
  timeline.insert(timeline.end(), events.begin(), events.end());
  std::ranges::stable_sort(timeline, {}, &TimelineEntry::at);
  const bool is_at_rest = InfoOf(violation.rule).needs_rest;
  timeline.push_back({std::max(is_at_rest ? history.events.back().at : violation.began,
                               timeline.empty() ? Time() : timeline.back().at),
                      (is_at_rest ? "AT REST: " : "BROKEN: ") + violation.message});
}

}  // namespace ykchaos
