#include "harness/search/campaign/slow_calls.h"

#include <algorithm>
#include <map>
#include <utility>

#include "oracles/judge.h"

namespace ykchaos {
namespace {

constexpr Duration kSlowCall = 1s;
// The shim takes up what has waited by its next tick.
constexpr Duration kCatchingUp = 1s;

// The start of the earliest slow call that is open at that time or has just returned, or kNever. A call lasts from
// its first try to its last, since a client that is told to retry keeps its locks meanwhile.
Time StartOfSlowCall(const History& history, Time at) {
  std::map<std::pair<PodId, Call>, std::pair<Time, Time>> spans;
  for (const Event& event : history.events) {
    if (event.kind == EventKind::kCallStarted || event.kind == EventKind::kCallSucceeded ||
        event.kind == EventKind::kCallFailed)
      spans.try_emplace({event.pod, event.As<Call>()}, event.at, event.at).first->second.second = event.at;
  }
  Time earliest = kNever;
  for (const auto& [call, span] : spans) {
    const auto [start, end] = span;
    if (end - start >= kSlowCall && start <= at && at <= end + kCatchingUp) earliest = std::min(earliest, start);
  }
  return earliest;
}

}  // namespace

bool IsBehindSlowCall(const Violation& violation, const Recording& recording) {
  const Time start = StartOfSlowCall(recording.history, violation.began);
  if (start == kNever) return false;
  History lagging = recording.history;
  lagging.unseen_lag += violation.began - start;
  return std::ranges::none_of(Judge(lagging, recording.snapshot).violations, [&](const Violation& other) {
    return other.rule == violation.rule && other.pods == violation.pods && !other.environment;
  });
}

}  // namespace ykchaos
