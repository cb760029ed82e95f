// JUnit XML, with a test case for each exhibit.
#include <algorithm>
#include <map>
#include <sstream>
#include <string>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "reports/markup.h"
#include "reports/report.h"

namespace ykchaos {
namespace {

std::string DetailsOf(const Exhibit& exhibit) {
  return fmt::format("{}\n{}{}", Join(exhibit.notes, "\n"), exhibit.explanation,
                     exhibit.replay.empty() ? "" : "Replay: " + exhibit.replay + "\n");
}

// The command's overall verdict becomes a test case too, unless an exhibit has the same verdict. Otherwise a campaign
// with no findings would have no test case at all.
Exhibit OverallCase(const Report& report) {
  Exhibit overall = {.name = report.title, .verdict = report.verdict, .status = std::string(kVerdicts[report.verdict])};
  for (const auto* sections : {&report.opening, &report.closing}) {
    for (const Section& section : *sections) {
      overall.notes.push_back(section.title + ":");
      overall.notes.insert(overall.notes.end(), section.lines.begin(), section.lines.end());
    }
  }
  overall.headline = overall.status;
  return overall;
}

}  // namespace

std::string JunitXml(const Report& report) {
  pugi::xml_document document;
  const pugi::xml_node suites = AddElement(document, "testsuites");
  const pugi::xml_node suite = AddElement(suites, "testsuite", {{"name", report.title}});
  int cases = 0;
  std::map<std::string, int> counts = {{"failure", 0}, {"error", 0}};
  const auto add = [&](const Exhibit& exhibit) {
    ++cases;
    const pugi::xml_node test = AddElement(suite, "testcase", {{"classname", "ykchaos"}, {"name", exhibit.name}});
    if (IsAsExpected(exhibit.verdict)) {
      AddElement(test, "system-out", {},
                 fmt::format("{}: {}\n{}", exhibit.status, exhibit.headline, DetailsOf(exhibit)));
      return;
    }
    const char* kind = exhibit.verdict == Verdict::kInconclusive ? "error" : "failure";
    ++counts[kind];
    AddElement(test, kind, {{"type", exhibit.status}, {"message", exhibit.headline}}, DetailsOf(exhibit));
  };
  std::ranges::for_each(report.exhibits, add);
  if (std::ranges::count(report.exhibits, report.verdict, &Exhibit::verdict) == 0) add(OverallCase(report));
  for (pugi::xml_node totals : {suites, suite}) {
    totals.append_attribute("tests") = cases;
    totals.append_attribute("failures") = counts["failure"];
    totals.append_attribute("errors") = counts["error"];
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace ykchaos
