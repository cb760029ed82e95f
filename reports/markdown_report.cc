// The summary for a CI page, and bug reports.
#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "oracles/rules.h"
#include "reports/markdown.h"
#include "reports/markup.h"
#include "reports/report.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

// GitHub takes 1 MiB for a job's summary.
constexpr std::size_t kMostRows = 300;
constexpr std::size_t kMostDetailed = 20;
constexpr std::size_t kLongestBlock = 20'000;

// The fence is longer than any run of backticks inside.
std::string Block(std::string_view text, std::string_view language = "text") {
  std::string fence = "```";
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fmt::format("{0}{1}\n{2}{3}{0}\n\n", fence, language, Printable(text), text.ends_with('\n') ? "" : "\n");
}

std::string Paragraph(std::string_view text) { return text.empty() ? "" : Inline(Trim(text)) + "\n\n"; }

std::string Bullets(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += fmt::format("- {}\n", Inline(line));
  return text.empty() ? "" : text + "\n";
}

std::string Sections(const std::vector<Section>& sections) {
  std::string text;
  for (const Section& section : sections)
    text += fmt::format("## {}\n\n{}", Inline(section.title), Bullets(section.lines));
  return text;
}

std::string Table(const std::vector<const Exhibit*>& exhibits) {
  TextTable table = {{"Status", "Name", "Severity", "What happened"}};
  for (const Exhibit* exhibit : std::span(exhibits).first(std::min(exhibits.size(), kMostRows))) {
    table.rows.push_back({exhibit->status, exhibit->name,
                          std::string(exhibit->rule ? kSeverities[exhibit->bug.severity] : ""),
                          exhibit->Title().substr(0, 400)});
  }
  if (exhibits.size() > kMostRows) table.note = fmt::format("And {} more.", exhibits.size() - kMostRows);
  return MarkdownTable(table);
}

}  // namespace

std::string MarkdownSummary(const Report& report) {
  const std::vector<const Exhibit*> exhibits = MostUrgentFirst(report);
  const auto urgent = std::ranges::count_if(exhibits, &Exhibit::NeedsAttention);
  std::string text = fmt::format("# {}: {}\n\n{}{}", Inline(report.title), Inline(HeadingOf(report)),
                                 Sections(report.opening), Table(exhibits));
  for (const Exhibit* exhibit : std::span(exhibits).first(std::min<std::size_t>(urgent, kMostDetailed))) {
    text += fmt::format("## {}\n\n{}", Inline(exhibit->name), Bullets(exhibit->notes));
    if (!exhibit->explanation.empty()) text += Block(Unindented(exhibit->explanation).substr(0, kLongestBlock));
    if (!exhibit->scenario.empty() && exhibit->scenario.size() <= kLongestBlock)
      text += Block(exhibit->scenario, "yaml");
    if (!exhibit->replay.empty()) text += Block(exhibit->replay, "sh");
  }
  return text + Sections(report.closing);
}

std::string BugReport(const Exhibit& exhibit) {
  std::string text = fmt::format("# {}\n\n", Inline(exhibit.Title()));
  for (const auto& [label, value] : FactsOf(exhibit)) text += fmt::format("- **{}:** {}\n", label, Inline(value));
  text += "\n";
  for (const std::string& note : exhibit.notes) text += Paragraph(note);
  for (const BugPart& part : PartsOf(exhibit.bug)) {
    text += fmt::format("## {}\n\n{}{}{}{}", part.heading, Paragraph(part.lead_in), Bullets(part.items),
                        part.block.empty() ? "" : Block(part.block), Paragraph(part.afterword));
  }
  text +=
      "## To reproduce\n\nThe scenario gives the queue config, the nodes, and what is done when. Its pods are NAME-0, "
      "NAME-1 and so on.\n\n";
  text += Block(exhibit.scenario, "yaml");
  // The first words of this sentence are how a later command tells our reports from a user's files.
  text +=
      "Saved as `bug.yaml`, ykchaos plays it on a scheduler binary, or writes it as manifests and `kubectl` commands "
      "for any cluster:\n\n";
  text += Block("ykchaos run bug.yaml --target virtual --scheduler PATH --seeds 5\nykchaos export bug.yaml --out bug",
                "sh");
  if (!exhibit.bug.left_out_of_export.empty())
    text += "The export leaves out:\n\n" + Bullets(exhibit.bug.left_out_of_export);
  text.pop_back();
  return text;
}

}  // namespace ykchaos
