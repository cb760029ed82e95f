#include "reports/bug.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "reports/harm.h"

namespace ykchaos {
namespace {

BugPart ConditionsPart(const Investigation& found) {
  BugPart part = {"What it takes",
                  fmt::format("It shows on {} of {}{}. Each of these is needed: with that one change, the rule holds.",
                              found.shown, Plural(found.played, "seed"), found.is_of_model ? " in the simulator" : ""),
                  found.needed};
  if (!found.not_needed.empty()) part.afterword = "It still shows without: " + Join(found.not_needed, "; ") + ".";
  if (found.untried > 0) part.afterword += fmt::format(" Not tried: {}.", Plural(found.untried, "other condition"));
  return part;
}

BugPart TimelinePart(const Bug& bug) {
  const Investigation& found = bug.investigation;
  BugPart part = {"Timeline", found.trigger.empty() ? "" : fmt::format("It is set off by {}.", found.trigger)};
  for (const TimelineEntry& entry : found.timeline.empty() ? bug.timeline : found.timeline)
    part.block += fmt::format("{:>9}  {}\n", FormatTime(entry.at), entry.text);
  return part;
}

BugPart FunctionsPart(const Investigation& found) {
  if (found.functions.empty()) return {"Where in the code", found.why_no_functions};
  return {"Where in the code",
          fmt::format("The nearest passing run is the one without {}. The two part in these functions, which are "
                      "suspects and no proof.",
                      found.nearest),
          found.functions};
}

}  // namespace

std::string TitleOf(Rule rule, const std::string& setting) {
  const std::string_view symptom = HarmOf(rule).symptom;
  return fmt::format("{}{}{}",
                     symptom.empty() ? fmt::format("The rule {} is broken", kRules[rule]) : std::string(symptom),
                     setting.empty() ? "" : " ", setting);
}

std::vector<BugPart> PartsOf(const Bug& bug) {
  const Investigation& found = bug.investigation;
  std::vector<BugPart> parts = {{.heading = "What happens", .block = bug.violations}};
  if (found.shown > 0) parts.push_back(ConditionsPart(found));
  parts.push_back(TimelinePart(bug));
  if (!found.log.empty()) {
    parts.push_back({.heading = "The scheduler's log",
                     .lead_in = "These are the lines that matter, with each pod's name in place of its UID. The log "
                                "has a clock of its own.",
                     .block = Join(found.log, "\n")});
  }
  parts.push_back(FunctionsPart(found));
  std::erase_if(parts, [](const BugPart& part) { return part.lead_in.empty() && part.block.empty(); });
  return parts;
}

}  // namespace ykchaos
