// What `compare --base` has to say: for a terminal, for a page, and as JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/coverage/coverage.h"
#include "harness/search/gate/difference.h"
#include "reports/report.h"

namespace ykchaos {

// One scenario that the reports list.
struct GateEntry {
  const GateCase* played = nullptr;
  bool is_shrunk = false;
  std::optional<ShownPair> shown;
  // Why the user accepts the difference, if they do.
  std::optional<std::string> accepted;
  // The command that plays the shown scenario on both binaries again.
  std::string replay;
};

struct GateOutcome {
  const GateResult& result;
  std::vector<GateEntry> entries;
  // Empty unless the patched binary is a coverage build.
  std::vector<FileCoverage> coverage;
  bool fails_on_change = false;
  // The scenarios before this one were asked for one by one, and the terminal lists each.
  std::size_t required = 0;
};

// The names under which --known accepts a proved difference: the rules that the patch breaks, or else changed-ASPECT.
std::vector<std::string> FindingNames(const GateCase& played);

Report GateReport(const GateOutcome& outcome);
std::string GateText(const GateOutcome& outcome, const Report& report);
std::string GateJson(const GateOutcome& outcome);

}  // namespace ykchaos
