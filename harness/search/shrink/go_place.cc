#include "harness/search/shrink/go_place.h"

#include <algorithm>

#include <re2/re2.h>

namespace ykchaos {
namespace {

// Arithmetic, locks and logging fail because of what their caller gave them, so the caller is the place.
GoPlace InnermostOwnFrame(const std::string& stack) {
  static const RE2 kFrame(R"((\S*yunikorn\S*)\([^()\n]*\)\n\s+.*/([^/\s]+:\d+))");
  static const RE2 kServant(R"(/(resources|locking|log)\.)");
  static const RE2 kClutter(R"(^.*/|[(*)]|\[\.\.\.\])");
  re2::StringPiece rest(stack);
  for (GoPlace frame; RE2::FindAndConsume(&rest, kFrame, &frame.function, &frame.line);) {
    if (RE2::PartialMatch(frame.function, kServant)) continue;
    RE2::GlobalReplace(&frame.function, kClutter, "");
    return frame;
  }
  return {};
}

// The report has a paragraph for each of the two accesses, and either may come first.
GoPlace PlaceOfRace(const std::string& report) {
  const std::size_t second = std::min(report.find("\nPrevious "), report.size());
  const std::string one = InnermostOwnFrame(report.substr(0, second)).function;
  const std::string other = InnermostOwnFrame(report.substr(second, report.find("\n\n", second) - second)).function;
  if (one.empty() || other.empty() || one == other) return {std::max(one, other)};
  return {std::min(one, other) + " and " + std::max(one, other)};
}

}  // namespace

GoPlace PlaceOf(const Recording& recording, Rule rule) {
  for (const Event& event : recording.history.events) {
    if (event.kind != EventKind::kSchedulerBroke) continue;
    const std::string& note = recording.history.notes[event.other];
    if (rule == Rule::kSchedulerCrashed && event.As<Breakdown>() == Breakdown::kCrash) return InnermostOwnFrame(note);
    if (rule == Rule::kDataRace && event.As<Breakdown>() == Breakdown::kDataRace) return PlaceOfRace(note);
  }
  return {};
}

}  // namespace ykchaos
