// What a command has to say, whatever the form that it is written in. All strings are plain text.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "reports/bug.h"
#include "reports/chart.h"
#include "reports/table.h"

namespace ykchaos {

// One scenario or finding.
struct Exhibit {
  std::string name;
  Verdict verdict = Verdict::kPass;
  // The verdict in the command's own words: "new", "worse".
  std::string status;
  std::string headline;
  // Sentences.
  std::vector<std::string> notes;
  // What broke and what led there, as indented lines.
  std::string explanation;
  std::string scenario;
  // A command that plays it again.
  std::string replay;
  std::optional<Chart> chart;
  // If it shows a bug: the rule that is broken, on what, and the rest of the bug's report.
  std::optional<Rule> rule;
  std::string seen_on;
  Bug bug;
  // It is not a failure, but is still shown in full, because a patch has changed its outcome.
  bool is_notable = false;
  TextTable figures;

  bool NeedsAttention() const { return is_notable || !IsAsExpected(verdict); }
  const std::string& Title() const { return rule ? bug.title : headline; }
};

struct Section {
  std::string title;
  std::vector<std::string> lines;
};

struct Report {
  std::string title;
  Verdict verdict = Verdict::kPass;
  // Before the exhibits.
  std::vector<Section> opening;
  std::vector<Exhibit> exhibits;
  std::vector<Section> closing;
  // Scenario files that the sections speak of: names, and texts.
  std::vector<std::pair<std::string, std::string>> examples;
};

// The exhibit has the run's explanation and chart, and a bug if the run has a violation. The bug is about `rule`, if
// the run breaks that.
Exhibit ExhibitOf(const RunResult& result, const History* history, std::optional<Rule> rule = std::nullopt);

// Labels and values for the head of a bug's report: its severity and harm, where it was seen, and the broken promise.
std::vector<std::pair<std::string, std::string>> FactsOf(const Exhibit& exhibit);

// Its verdict is the worst of theirs, and at best inconclusive if it was interrupted. It opens with how many have each
// status.
Report ReportOfScenarios(std::string title, std::vector<Exhibit> exhibits, bool interrupted);

// What heads the report: its verdict, or in place of "pass" the statuses of the notable exhibits.
std::string HeadingOf(const Report& report);
// The exhibits that are not as expected come first, then the notable ones, then the rest. Each group starts with its
// worst bugs.
std::vector<const Exhibit*> MostUrgentFirst(const Report& report);

// One self-contained page, with no script.
std::string HtmlPage(const Report& report);
std::string JunitXml(const Report& report);
// For a CI job's summary page.
std::string MarkdownSummary(const Report& report);
// Markdown, to paste into a tracker. The exhibit must have a rule.
std::string BugReport(const Exhibit& exhibit);

}  // namespace ykchaos
