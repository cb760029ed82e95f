// The self-contained page.
#include <algorithm>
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
h1{font-size:24px} h2{font-size:17px;margin:24px 0 6px} ul{margin:6px 0;padding-left:22px} li,td,dd{overflow-wrap:anywhere}
pre{font-size:12.5px;background:#f5f6f8;padding:10px 12px;border-radius:5px;overflow-x:auto}
table{border-collapse:collapse;width:100%;margin:12px 0} th{text-align:left;position:sticky;top:0;background:#fff;box-shadow:0 1px #1c2430}
th,td{padding:4px 10px 4px 0;vertical-align:baseline} td{border-top:1px solid #dde1e7} td:first-child,.severity{white-space:nowrap} td.aside{width:24%}
a{color:#1455a3;text-decoration:none} a:hover{text-decoration:underline} tr:target{background:#fff6d6} tr{scroll-margin-top:40vh} .critical .severity{color:#b42318;font-weight:600} .minor .severity,.aside{color:#596273}
.filters label{margin-right:16px;white-space:nowrap;cursor:pointer;display:inline-block}
body:has(#only-urgent:checked) tbody tr:not(.urgent),body:has(#only-critical:checked) tbody tr:not(.critical),
body:has(#only-major:checked) tbody tr:not(.major),body:has(#only-minor:checked) tbody tr:not(.minor){display:none}
.figures tr{display:table-row!important}
section{display:none;border-top:2px solid #1c2430;margin-top:24px} section.open,section:target,body:has(#every:checked) section{display:block} section:target{min-height:100vh}
section b{margin:0 12px} section h2{margin-top:0} h3{font-size:15px;margin:16px 0 4px} p{margin:8px 0} dl{display:grid;grid-template-columns:max-content 1fr;gap:2px 14px;margin:6px 0} dt{font-weight:600} dd{margin:0}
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

void AddFigures(pugi::xml_node parent, const TextTable& figures) {
  if (figures.rows.empty()) return;
  const pugi::xml_node table = AddElement(parent, "table", {{"class", "figures"}});
  const pugi::xml_node head = AddElement(AddElement(table, "thead"), "tr");
  for (const std::string& heading : figures.head) AddElement(head, "th", {}, heading);
  const pugi::xml_node rows = AddElement(table, "tbody");
  for (const TextTable::Row& cells : figures.rows) {
    const pugi::xml_node row = AddElement(rows, "tr");
    for (const std::string& cell : cells) AddElement(row, "td", {}, cell);
  }
  if (!figures.note.empty()) AddElement(parent, "p", {{"class", "aside"}}, figures.note);
}

void AddSections(pugi::xml_node body, const std::vector<Section>& sections) {
  for (const Section& section : sections) {
    AddElement(body, "h2", {}, section.title);
    AddList(body, section.lines);
  }
}

std::string AnchorOf(std::size_t position) { return fmt::format("report-{}", position + 1); }

// The page has no script. These inputs work through the style sheet, which hides the rows that lack a class.
void AddFilters(pugi::xml_node body, const std::vector<const Exhibit*>& exhibits) {
  const pugi::xml_node filters = AddElement(body, "p", {{"class", "filters"}});
  const auto add = [&](std::string_view name, std::string_view text, std::ptrdiff_t count) {
    if (count == 0) return;
    const pugi::xml_node label = AddElement(filters, "label");
    pugi::xml_node input =
        AddElement(label, "input", {{"type", "radio"}, {"name", "rows"}, {"id", fmt::format("only-{}", name)}});
    if (name == "all") input.append_attribute("checked") = "";
    AddElement(label, "span", {}, fmt::format("{} ({})", text, count));
  };
  add("all", "all", std::ssize(exhibits));
  add("urgent", "needs attention", std::ranges::count_if(exhibits, &Exhibit::NeedsAttention));
  for (const std::string_view severity : kSeverities.names) {
    add(severity, severity, std::ranges::count_if(exhibits, [&](const Exhibit* exhibit) {
          return exhibit->rule && kSeverities[exhibit->bug.severity] == severity;
        }));
  }
  const pugi::xml_node label = AddElement(filters, "label");
  AddElement(label, "input", {{"type", "checkbox"}, {"id", "every"}});
  AddElement(label, "span", {}, "show every report below, to search or print");
}

void AddTable(pugi::xml_node body, const std::vector<const Exhibit*>& exhibits) {
  constexpr std::size_t kFewRows = 10;
  if (exhibits.empty()) return;
  if (exhibits.size() > kFewRows) AddFilters(body, exhibits);
  const pugi::xml_node table = AddElement(body, "table");
  const pugi::xml_node head = AddElement(AddElement(table, "thead"), "tr");
  for (const char* heading : {"Status", "Severity", "What goes wrong", "Name"}) AddElement(head, "th", {}, heading);
  const pugi::xml_node rows = AddElement(table, "tbody");
  for (std::size_t i = 0; i < exhibits.size(); ++i) {
    const Exhibit& exhibit = *exhibits[i];
    const std::string severity(exhibit.rule ? kSeverities[exhibit.bug.severity] : "");
    const pugi::xml_node row = AddElement(
        rows, "tr",
        {{"id", "row-of-" + AnchorOf(i)}, {"class", severity + (exhibit.NeedsAttention() ? " urgent" : "")}});
    AddBadge(AddElement(row, "td"), exhibit.verdict, exhibit.status);
    AddElement(row, "td", {{"class", "severity"}}, severity);
    AddElement(AddElement(row, "td"), "a", {{"href", "#" + AnchorOf(i)}},
               exhibit.Title().empty() ? exhibit.name : exhibit.Title());
    AddElement(row, "td", {{"class", "aside"}}, exhibit.name);
  }
}

void AddParts(pugi::xml_node section, const Bug& bug) {
  for (const BugPart& part : PartsOf(bug)) {
    AddElement(section, "h3", {}, part.heading);
    if (!part.lead_in.empty()) AddElement(section, "p", {}, part.lead_in);
    AddList(section, part.items);
    if (!part.block.empty()) AddElement(section, "pre", {}, part.block);
    if (!part.afterword.empty()) AddElement(section, "p", {}, part.afterword);
  }
}

// It is hidden unless it is open, or its row was the last to be clicked.
void AddExhibit(pugi::xml_node body, const Exhibit& exhibit, std::size_t position, bool is_open) {
  const pugi::xml_node section =
      AddElement(body, "section", {{"id", AnchorOf(position)}, {"class", is_open ? "open" : ""}});
  const pugi::xml_node top = AddElement(section, "p");
  AddBadge(top, exhibit.verdict, exhibit.status);
  AddElement(top, "b", {}, exhibit.name);
  AddElement(top, "a", {{"href", "#row-of-" + AnchorOf(position)}}, "back to the table");
  AddElement(section, "h2", {}, exhibit.Title());
  const pugi::xml_node facts = AddElement(section, "dl");
  for (const auto& [label, value] : FactsOf(exhibit)) {
    AddElement(facts, "dt", {}, label);
    AddElement(facts, "dd", {}, value);
  }
  AddList(section, exhibit.notes);
  AddFigures(section, exhibit.figures);
  if (exhibit.chart) {
    AddSvgChart(section, *exhibit.chart);
    AddElement(section, "p", {{"class", "aside"}}, kLegend);
    if (!exhibit.chart->left_out.empty())
      AddElement(section, "p", {{"class", "aside"}}, "Left out for lack of room: " + Join(exhibit.chart->left_out));
  }
  const bool is_investigated = exhibit.rule && exhibit.bug.investigation.shown > 0;
  if (is_investigated) AddParts(section, exhibit.bug);
  for (const std::string& block :
       {is_investigated ? "" : Unindented(exhibit.explanation), exhibit.scenario, exhibit.replay}) {
    if (!block.empty()) AddElement(section, "pre", {}, block);
  }
}

}  // namespace

std::string HtmlPage(const Report& report) {
  constexpr std::size_t kMostOpen = 3;
  pugi::xml_document document;
  const pugi::xml_node body = AddElement(document, "body");
  AddBadge(AddElement(body, "h1", {}, report.title), report.verdict, HeadingOf(report));
  AddSections(body, report.opening);
  const std::vector<const Exhibit*> exhibits = MostUrgentFirst(report);
  AddTable(body, exhibits);
  for (std::size_t i = 0; i < exhibits.size(); ++i)
    AddExhibit(body, *exhibits[i], i, i < kMostOpen && (exhibits[i]->NeedsAttention() || exhibits.size() <= kMostOpen));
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
