// A diff of two configs for a terminal, for a pull request and as JSON.
#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "harness/operator/diff/config_diff.h"
#include "reports/markdown.h"
#include "reports/terminal_report.h"

namespace ykchaos {
namespace {

using enum Change::Effect;

constexpr std::array kHeadings = {"The reload", "Guarantees",           "Your pods",
                                  "Placement",  "Who can preempt whom", "Queues"};
constexpr std::size_t kMostOfATopic = 15;
constexpr std::size_t kMostQueuesWithFigures = 20;

struct Topic {
  const char* heading;
  std::span<const Change> shown;
  // Empty if all are shown.
  std::string rest;
};

std::vector<Topic> TopicsOf(const ConfigDiff& diff) {
  std::vector<Topic> topics;
  for (auto first = diff.changes.begin(); first != diff.changes.end();) {
    const auto last = std::ranges::upper_bound(diff.changes, first->topic, {}, &Change::topic);
    const auto count = static_cast<std::size_t>(last - first);
    topics.push_back(
        {kHeadings[static_cast<std::size_t>(first->topic)],
         {first, std::min(count, kMostOfATopic)},
         count > kMostOfATopic ? fmt::format("And {} more, which --json lists.", count - kMostOfATopic) : ""});
    first = last;
  }
  return topics;
}

TextTable FigureTable(const ConfigDiff& diff) {
  if (!diff.figures) return {};
  return TableOf({{"old", &diff.figures->before}, {"new", &diff.figures->after}}, kMostQueuesWithFigures);
}

std::string Summary(const ConfigDiff& diff) {
  if (diff.changes.empty()) return "Nothing is worse, and no guarantee, right or placement changes.";
  return fmt::format("{}: {} worse, {} changed, {} better.",
                     diff.CountOf(kWorse) > 0 ? "Something is worse" : "Nothing is worse", diff.CountOf(kWorse),
                     diff.CountOf(kChanged), diff.CountOf(kBetter));
}

}  // namespace

std::string DiffText(const ConfigDiff& diff, bool colour) {
  constexpr std::array kColours = {Verdict::kFail, Verdict::kRedByDesign, Verdict::kPass};
  std::string text;
  for (const std::string& notice : diff.notices) text += fmt::format("Note: {}.\n", notice);
  if (!text.empty()) text += "\n";
  for (const Topic& topic : TopicsOf(diff)) {
    text += fmt::format("{}\n", topic.heading);
    for (const Change& change : topic.shown) {
      const std::string effect = fmt::format("{:8}", kChangeEffects[change.effect]);
      text += fmt::format("  {} {}.\n", Coloured(effect, kColours[static_cast<std::size_t>(change.effect)], colour),
                          change.text);
      for (const std::string& detail : change.details) text += fmt::format("{:13}{}\n", "", detail);
    }
    text += topic.rest.empty() ? "\n" : fmt::format("  {}\n\n", topic.rest);
  }
  if (const std::string table = TableText(FigureTable(diff), "  "); !table.empty())
    text += "Your scenario\n" + table + "\n";
  return text + Summary(diff) + "\n";
}

std::string DiffMarkdown(const ConfigDiff& diff) {
  std::string text = fmt::format("## Queue config: {}\n\n**{}**\n", Inline(diff.new_file), Summary(diff));
  for (const Topic& topic : TopicsOf(diff)) {
    text += fmt::format("\n### {}\n\n", topic.heading);
    for (const Change& change : topic.shown) {
      text += fmt::format("- {0}{1}{0}: {2}.\n", change.effect == kWorse ? "**" : "", kChangeEffects[change.effect],
                          Inline(change.text));
      for (const std::string& detail : change.details) text += fmt::format("  - {}\n", Inline(detail));
    }
    if (!topic.rest.empty()) text += fmt::format("- {}\n", topic.rest);
  }
  if (const std::string table = MarkdownTable(FigureTable(diff)); !table.empty())
    text += "\n### Your scenario\n\n" + table;
  for (const std::string& notice : diff.notices) text += fmt::format("\nNote: {}.\n", Inline(notice));
  return text;
}

std::string DiffJson(const ConfigDiff& diff) {
  using Json = nlohmann::ordered_json;
  const char* verdict = diff.changes.empty() ? "same" : "changed";
  Json json = {{"version", 1},
               {"old", diff.old_file},
               {"new", diff.new_file},
               {"verdict", diff.CountOf(kWorse) > 0 ? "worse" : verdict},
               {"notices", diff.notices},
               {"changes", Json::array()}};
  for (const Change& change : diff.changes) {
    json["changes"].push_back({{"topic", kChangeTopics[change.topic]},
                               {"effect", kChangeEffects[change.effect]},
                               {"kind", change.kind},
                               {"text", change.text},
                               {"details", change.details},
                               {"queues", change.queues},
                               {"pods", change.pods}});
  }
  if (diff.figures)
    json["stats"] = {{"old", Json::parse(diff.figures->before.Json())},
                     {"new", Json::parse(diff.figures->after.Json())}};
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace ykchaos
