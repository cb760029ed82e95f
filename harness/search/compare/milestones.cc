#include "harness/search/compare/milestones.h"

#include <algorithm>

#include <fmt/core.h>

namespace ykchaos {
namespace {

// Two ticks of the shim, and the latencies on top.
constexpr Duration kSameTime = 3s;

const char* VerbFor(EventKind kind) {
  switch (kind) {
    case EventKind::kPodCreated:
      return "is created";
    case EventKind::kPodBound:
      return "is bound";
    case EventKind::kMarked:
      return "is marked as a victim";
    case EventKind::kPodFailed:
      return "fails";
    case EventKind::kPodDeleted:
      return "is gone";
    default:
      return nullptr;
  }
}

Time NthTime(const Milestones& milestones, const Milestones::key_type& what, std::size_t nth) {
  const auto times = milestones.find(what);
  return times == milestones.end() || nth >= times->second.size() ? kNever : times->second[nth];
}

std::string When(Time time) { return time == kNever ? "never" : fmt::format("at {:.1f}s", Seconds(time)); }

}  // namespace

Milestones MilestonesOf(const History& history) {
  Milestones milestones;
  for (const Event& event : history.events) {
    if (const char* verb = VerbFor(event.kind))
      milestones[{history.roster.Spec(event.pod).name, verb}].push_back(event.at);
  }
  return milestones;
}

std::optional<Parting> FirstParting(const Milestones& left, const std::string& left_name, const Milestones& right,
                                    const std::string& right_name) {
  std::optional<Parting> first;
  for (const Milestones* milestones : {&left, &right}) {
    for (const auto& [what, times] : *milestones) {
      for (std::size_t nth = 0; nth < times.size(); ++nth) {
        const Time on_left = NthTime(left, what, nth);
        const Time on_right = NthTime(right, what, nth);
        const Time at = std::min(on_left, on_right);
        if (std::chrono::abs(on_left - on_right) <= kSameTime || (first && first->at <= at)) continue;
        first = {at, fmt::format("pod number {} of {} {} {} on {}, and {} on {}", nth + 1, what.first, what.second,
                                 When(on_left), left_name, When(on_right), right_name)};
      }
    }
  }
  return first;
}

}  // namespace ykchaos
