// What a committer needs to know of one bug.
#pragma once

#include <string>
#include <vector>

#include "reports/investigation.h"
#include "reports/severity.h"

namespace ykchaos {

struct Bug {
  std::string title;
  std::string harm;
  Severity severity = Severity::kMajor;
  std::string ticket;
  // Of a known defect: the releases that have it, and why it seems to be meant.
  std::string releases;
  std::string meant;
  // The violations alone, and the events behind the first.
  std::string violations;
  std::vector<TimelineEntry> timeline;
  // What `ykchaos export` leaves out of its scenario.
  std::vector<std::string> left_out_of_export;
  Investigation investigation;
};

// Names a bug by the symptom of its rule. `setting` tells it from others of that rule, as "with a restart" does.
std::string TitleOf(Rule rule, const std::string& setting);

// One part of a bug's report, below its heading. The Markdown report and the page show the same parts.
struct BugPart {
  std::string heading;
  std::string lead_in;
  std::vector<std::string> items;
  // Preformatted text.
  std::string block;
  std::string afterword;
};

// What happens, the conditions, the timeline, the log and the Go functions, as far as they are known.
std::vector<BugPart> PartsOf(const Bug& bug);

}  // namespace ykchaos
