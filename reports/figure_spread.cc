#include "reports/figure_spread.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <set>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/base/time.h"

namespace ykchaos {
namespace {

constexpr std::array kFigureHeadings = {"pods",      "still wait", "median wait",
                                        "95% wait",  "worst wait", "under guarantee",
                                        "evictions", "CPU lost",   "GPU lost"};
static_assert(kFigureHeadings.size() == kFigures.names.size());

std::string CellOf(Figure figure, const FigureSpread::Range& range) {
  const std::string least = FormatFigure(figure, range.least);
  const std::string most = FormatFigure(figure, range.most);
  return least == most ? least : fmt::format("{} ({} to {})", FormatFigure(figure, range.median), least, most);
}

}  // namespace

std::string FormatFigure(Figure figure, double value) {
  if (!IsATime(figure)) return fmt::format("{:.0f}", value);
  // Lost CPU time can be more than a Duration holds.
  if (value >= Seconds(1000h)) return fmt::format("{:.0f}h", value / Seconds(1h));
  return FormatRoughly(std::chrono::round<Duration>(std::chrono::duration<double>(value)));
}

void FigureSpread::Add(const FiguresByQueue& figures) {
  if (figures.empty() || runs_ == kMostRuns) return;
  ++runs_;
  for (const auto& [path, own] : figures) queues_[path].push_back(own);
}

FigureSpread::Range FigureSpread::Of(const std::string& queue, Figure figure) const {
  const auto found = queues_.find(queue);
  if (found == queues_.end()) return {};
  std::vector<double> values(runs_);
  std::ranges::transform(found->second, values.begin(), [&](const QueueFigures& own) { return own[figure]; });
  std::ranges::sort(values);
  return {values.front(), values[(runs_ - 1) / 2], values.back()};
}

std::vector<std::string> FigureSpread::BusyLeaves() const {
  const auto is_busy = [&](const std::string& queue) {
    return Of(queue, Figure::kPodCount).most > 0 || Of(queue, Figure::kEvictions).most > 0;
  };
  std::set<std::string> parents;
  for (const auto& [path, runs] : queues_) {
    if (is_busy(path)) parents.insert(path.substr(0, path.rfind('.')));
  }
  std::vector<std::pair<double, std::string>> leaves;
  for (const auto& [path, runs] : queues_) {
    if (is_busy(path) && !parents.contains(path)) leaves.emplace_back(-Of(path, Figure::kWaitP95).median, path);
  }
  std::ranges::sort(leaves);
  std::vector<std::string> paths(leaves.size());
  std::ranges::transform(leaves, paths.begin(), [](const auto& leaf) { return leaf.second; });
  return paths;
}

std::string FigureSpread::Json() const {
  nlohmann::json json = {{"seeds", runs_}, {"queues", nlohmann::json::object()}};
  for (const auto& [path, runs] : queues_) {
    for (std::size_t i = 0; i < kFigures.names.size(); ++i) {
      const Range range = Of(path, static_cast<Figure>(i));
      json["queues"][path][std::string(kFigures.names[i])] = {
          {"min", range.least}, {"median", range.median}, {"max", range.most}};
    }
  }
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

TextTable TableOf(const std::vector<LabelledSpread>& spreads, std::size_t most_queues) {
  std::set<std::string> all;
  std::set<std::string> shown;
  std::size_t runs = 0;
  bool has_lost_gpus = false;
  for (const auto& [label, spread] : spreads) {
    runs = std::max(runs, spread->runs());
    has_lost_gpus = has_lost_gpus || spread->Of("root", Figure::kLostGpu).most > 0;
    for (const std::string& leaf : spread->BusyLeaves()) {
      if (all.insert(leaf).second && shown.size() < most_queues) shown.insert(leaf);
    }
  }
  const std::size_t columns = kFigureHeadings.size() - (has_lost_gpus ? 0 : 1);
  TextTable table = {{"queue"}};
  if (spreads.size() > 1) table.head.emplace_back("config");
  table.head.insert(table.head.end(), kFigureHeadings.begin(), kFigureHeadings.begin() + columns);
  for (const std::string& leaf : shown) {
    for (const auto& [label, spread] : spreads) {
      TextTable::Row& row = table.rows.emplace_back(TextTable::Row{leaf});
      if (spreads.size() > 1) row.push_back(label);
      for (std::size_t i = 0; i < columns; ++i)
        row.push_back(CellOf(static_cast<Figure>(i), spread->Of(leaf, static_cast<Figure>(i))));
    }
  }
  std::vector<std::string> notes;
  if (runs > 1) notes.push_back(fmt::format("The median of {} seeds, and their range.", runs));
  if (all.size() > shown.size())
    notes.push_back(
        fmt::format("--json also has the {} with shorter waits.", Plural(all.size() - shown.size(), "queue")));
  table.note = Join(notes, " ");
  return table;
}

}  // namespace ykchaos
