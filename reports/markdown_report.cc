// The summary for a CI page, and bug reports.
#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "oracles/rules.h"
#include "reports/markup.h"
#include "reports/report.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

// GitHub takes 1 MiB for a job's summary.
constexpr std::size_t kMostRows = 300;
constexpr std::size_t kMostDetailed = 20;
constexpr std::size_t kLongestBlock = 20'000;

std::string Inline(std::string_view text) {
  std::string escaped;
  for (const char letter : Printable(text)) {
    if (std::string_view("\\`*_[]<>&|~#!$@").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter == '\n' ? ' ' : letter;
  }
  return escaped;
}

// The fence is longer than any run of backticks inside.
std::string Block(std::string_view text, std::string_view language = "text") {
  std::string fence = "```";
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fmt::format("{0}{1}\n{2}{3}{0}\n\n", fence, language, Printable(text), text.ends_with('\n') ? "" : "\n");
}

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
  if (exhibits.empty()) return "";
  std::string text = "| Status | Name | What happened |\n|---|---|---|\n";
  for (const Exhibit* exhibit : std::span(exhibits).first(std::min(exhibits.size(), kMostRows))) {
    text += fmt::format("| {} | {} | {} |\n", Inline(exhibit->status), Inline(exhibit->name),
                        Inline(exhibit->headline.substr(0, 400)));
  }
  return text + (exhibits.size() > kMostRows ? fmt::format("\nAnd {} more.\n\n", exhibits.size() - kMostRows) : "\n");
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
  const Rule rule = exhibit.rule.value_or(Rule());
  std::string text =
      fmt::format("# {}\n\n**Expected:** {}\n\n**Seen on:** {}\n\n{}## What happens\n\n{}## To reproduce\n\n",
                  Inline(exhibit.headline), InfoOf(rule).promise, Inline(exhibit.seen_on), Bullets(exhibit.notes),
                  Block(Unindented(exhibit.explanation)));
  text +=
      "The scenario gives the queue config, the nodes, and what is done when. Its pods are NAME-0, NAME-1 and so "
      "on.\n\n" +
      Block(exhibit.scenario, "yaml");
  text += "Saved as `bug.yaml`, ykchaos plays it on a real scheduler binary:\n\n" +
          Block("ykchaos run bug.yaml --target live --scheduler PATH --repeat 3", "sh");
  text.pop_back();
  return text;
}

}  // namespace ykchaos
