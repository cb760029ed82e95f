// The self-contained page.
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "reports/markup.h"
#include "reports/report.h"
#include "reports/svg_chart.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

// It is written as an element's text, so it must have no < or > or &.
constexpr std::string_view kStyle = R"(
body{font:15px/1.45 system-ui,sans-serif;color:#1c2430;background:#fff;max-width:1120px;margin:24px auto;padding:0 16px}
h1{font-size:24px} h2{font-size:17px;margin:24px 0 6px} ul{margin:6px 0;padding-left:22px} li,td,summary{overflow-wrap:anywhere}
pre{font-size:12.5px;background:#f5f6f8;padding:10px 12px;border-radius:5px;overflow-x:auto}
details{border-top:1px solid #dde1e7;padding:7px 0} summary{cursor:pointer} summary b{margin:0 8px} summary i,.aside{color:#596273;font-style:normal}
.aside{font-size:13px;margin:2px 0} .badge{display:inline-block;padding:1px 9px;border-radius:10px;color:#fff;background:#b42318;font-size:.85em}
h1 .badge{margin-left:12px} .pass{background:#1a7f4b} .red-by-design{background:#8a6100} .inconclusive{background:#596273}
svg{width:100%;font-size:11px;display:block;margin-top:8px} text{fill:#1c2430}
.name{text-anchor:end;font-size:12px;font-weight:600} .unit{text-anchor:end;fill:#596273} .tick{text-anchor:middle;fill:#596273}
.grid{stroke:#dde1e7} .lane{fill:#8893a5;opacity:.1} .gap{fill:#39414f;opacity:.3} .pod-name{pointer-events:none;font-size:10.5px}
.q0{fill:#9cc3f0} .q1{fill:#f6c98a} .q2{fill:#a5dbb5} .q3{fill:#d3b8ee} .q4{fill:#8fdadd} .q5{fill:#e2dc8b} .unqueued{fill:#c4c9d2}
.waits{fill-opacity:.45} .placeholder{stroke:#39414f;stroke-dasharray:3 2} .marked{fill:#d92d20;opacity:.3}
path.line{fill:none;stroke-width:1.5} path.belief{stroke:#1c2430} path.guarantee{stroke:#1a7f4b;stroke-dasharray:7 4} path.max{stroke:#7a3fc0;stroke-dasharray:2 3}
text.guarantee{fill:#1a7f4b} text.max{fill:#7a3fc0} .violation{stroke:#d92d20;stroke-dasharray:4 3;pointer-events:none} .rule{fill:#b42318;font-weight:600} .end{text-anchor:end}
.fault{fill:#ffb300;stroke:#1c2430} .mark{fill:#d92d20} .eviction{stroke:#1c2430;stroke-width:2} .change{fill:#fff;stroke:#1c2430;stroke-width:1.5}
)";

constexpr std::string_view kLegend =
    "Filled: the pods that are really bound. Black line: the core's books. \u25c6 marked as a victim, \u2715 evicted, "
    "\u25b2 fault, "
    "\u25cb a step of the scenario. Dashed bars are placeholders, and dark bands are absences. Hover for details.";

void AddBadge(pugi::xml_node parent, Verdict verdict, std::string_view text) {
  AddElement(parent, "span", {{"class", fmt::format("badge {}", kVerdicts[verdict])}}, text);
}

void AddList(pugi::xml_node parent, const std::vector<std::string>& lines) {
  if (lines.empty()) return;
  const pugi::xml_node list = AddElement(parent, "ul");
  for (const std::string& line : lines) AddElement(list, "li", {}, line);
}

void AddSections(pugi::xml_node body, const std::vector<Section>& sections) {
  for (const Section& section : sections) {
    AddElement(body, "h2", {}, section.title);
    AddList(body, section.lines);
  }
}

void AddExhibit(pugi::xml_node body, const Exhibit& exhibit, bool is_open) {
  pugi::xml_node details = AddElement(body, "details");
  if (is_open) details.append_attribute("open") = "";
  const pugi::xml_node summary = AddElement(details, "summary");
  AddBadge(summary, exhibit.verdict, exhibit.status);
  AddElement(summary, "b", {}, exhibit.name);
  AddElement(summary, "i", {}, exhibit.headline);
  AddList(details, exhibit.notes);
  if (exhibit.chart) {
    AddSvgChart(details, *exhibit.chart);
    AddElement(details, "p", {{"class", "aside"}}, kLegend);
    if (!exhibit.chart->left_out.empty())
      AddElement(details, "p", {{"class", "aside"}}, "Left out for lack of room: " + Join(exhibit.chart->left_out));
  }
  for (const std::string& block : {Unindented(exhibit.explanation), exhibit.scenario, exhibit.replay}) {
    if (!block.empty()) AddElement(details, "pre", {}, block);
  }
}

}  // namespace

std::string HtmlPage(const Report& report) {
  constexpr int kMostOpen = 3;
  pugi::xml_document document;
  const pugi::xml_node body = AddElement(document, "body");
  AddBadge(AddElement(body, "h1", {}, report.title), report.verdict, HeadingOf(report));
  AddSections(body, report.opening);
  int open = 0;
  for (const Exhibit* exhibit : MostUrgentFirst(report)) {
    AddExhibit(body, *exhibit,
               (exhibit->NeedsAttention() || report.exhibits.size() <= kMostOpen) && ++open <= kMostOpen);
  }
  AddSections(body, report.closing);
  std::ostringstream page;
  page << R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>ykchaos</title><style>)"
       << kStyle << "</style></head>\n";
  document.save(page, "", pugi::format_raw | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
  page << "</html>\n";
  return page.str();
}

}  // namespace ykchaos
