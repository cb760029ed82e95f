#include "harness/yunikorn/logged_marks.h"

#include <algorithm>
#include <ctime>
#include <iomanip>
#include <set>
#include <sstream>
#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/model/preemption.h"

namespace ykchaos {
namespace {

// A line of the log is "2026-01-02T03:04:05.678Z", the level, the logger, the place, the message and a JSON object.
struct LogLine {
  Time at;
  nlohmann::json fields;
};

std::vector<LogLine> LinesThatSay(std::string_view log, const std::string& message, const TimeOfNanoseconds& time_of) {
  const std::string mark = "\t" + message + "\t";
  std::vector<LogLine> lines;
  for (std::size_t at = log.find(mark); at != std::string_view::npos; at = log.find(mark, at + 1)) {
    const std::size_t start = log.rfind('\n', at) + 1;
    std::istringstream head{std::string(log.substr(start, at - start))};
    std::tm calendar = {};
    char point = 0;
    std::int64_t milliseconds = 0;
    head >> std::get_time(&calendar, "%Y-%m-%dT%H:%M:%S") >> point >> milliseconds;
    const std::string_view rest = log.substr(at + mark.size());
    nlohmann::json fields = nlohmann::json::parse(rest.substr(0, rest.find('\n')), nullptr, false);
    if (!head || !fields.is_object()) continue;
    // The end of that millisecond, so that the mark follows all that the core had done by then.
    lines.push_back({time_of((timegm(&calendar) * 1000 + milliseconds + 1) * 1'000'000 - 1), std::move(fields)});
  }
  return lines;
}

bool IsDeleteSince(const Event& event, Time logged_at) {
  return event.kind == EventKind::kCallStarted && event.As<Call>() == Call::kDelete && event.at >= logged_at - 1ms;
}

void AddMark(History& history, PreemptionKind kind, PodId victim, NodeId node, PodId asker, Time at) {
  // The victim's delete can start within the same millisecond.
  const auto deleted = std::ranges::find_if(
      history.events, [&](const Event& event) { return event.pod == victim && IsDeleteSince(event, at); });
  if (deleted != history.events.end()) at = std::min(at, deleted->at - 1us);
  history.events.push_back({.kind = EventKind::kMarked,
                            .detail = Detail(kind),
                            .pod = victim,
                            .node = node,
                            .other = asker.value,
                            .at = at});
}

// The log gives only their number. They are the pods on the asker's node that the shim goes on to delete.
void AddRequiredNodeMarks(const LogLine& line, PodId asker, History& history) {
  const NodeId node = history.roster.pods()[asker].OwnNode();
  std::set<PodId> candidates;
  for (const Event& event : history.events) {
    if (event.at <= line.at && event.kind == EventKind::kBooked && event.node == node) candidates.insert(event.pod);
  }
  for (const Event& event : history.events) {
    if (event.at <= line.at && event.kind == EventKind::kMarked) candidates.erase(event.pod);
  }
  std::vector<PodId> victims;
  for (const Event& event : history.events) {
    if (IsDeleteSince(event, line.at) && victims.size() < line.fields.value("no.of victims", 0U) &&
        candidates.erase(event.pod) > 0) {
      victims.push_back(event.pod);
    }
  }
  for (const PodId victim : victims) AddMark(history, PreemptionKind::kRequiredNode, victim, node, asker, line.at);
}

}  // namespace

void AddMarksFromLog(std::string_view log, const PodFinder& find_pod, const TimeOfNanoseconds& time_of,
                     History& history) {
  // A release either has an event for every mark of a kind, or for none.
  const auto has_events_for = [&](PreemptionKind kind) {
    return std::ranges::any_of(history.events, [&](const Event& event) {
      return event.kind == EventKind::kMarked && event.As<PreemptionKind>() == kind;
    });
  };
  if (!has_events_for(PreemptionKind::kQueue)) {
    for (const LogLine& line : LinesThatSay(log, "Preempting task", time_of)) {
      const PodId victim = find_pod(line.fields.value("victimAllocationKey", ""));
      const PodId asker = find_pod(line.fields.value("askAllocationKey", ""));
      const NodeId node = history.roster.FindNode(line.fields.value("victimNodeID", ""));
      if (victim && asker && node) AddMark(history, PreemptionKind::kQueue, victim, node, asker, line.at);
    }
  }
  if (has_events_for(PreemptionKind::kRequiredNode)) return;
  for (const LogLine& line : LinesThatSay(log, "Found victims for required node preemption", time_of)) {
    if (const PodId asker = find_pod(line.fields.value("ds allocation key", "")))
      AddRequiredNodeMarks(line, asker, history);
  }
}

}  // namespace ykchaos
