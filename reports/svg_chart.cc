#include "reports/svg_chart.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/model/quantity.h"
#include "reports/markup.h"

namespace ykchaos {
namespace {

constexpr double kWidth = 1080;
constexpr double kLeft = 170;
constexpr double kRight = kWidth - 110;
constexpr double kUsageHeight = 64;
constexpr double kRowHeight = 15;
constexpr double kLetterWidth = 6.2;
constexpr std::size_t kPalette = 6;

std::string Px(double number) { return fmt::format("{:.1f}", number); }

// A long queue path is cut at the front, because its end says the most.
std::string Shortened(const std::string& name, std::size_t longest) {
  return name.size() <= longest ? name : "..." + name.substr(name.size() - longest + 3);
}

class Drawing {
 public:
  Drawing(pugi::xml_node svg, const Chart& chart) : svg_(svg), chart_(chart) {}

  void Draw() {
    const pugi::xml_node behind = AddElement(svg_, "g");
    y_ = 14 * static_cast<double>(chart_.violations.size()) + 14;
    const double top = y_;
    for (const QueueUsage& usage : chart_.queues) DrawUsage(usage);
    for (const Lane& lane : chart_.lanes) {
      if (!lane.bars.empty() || !lane.flags.empty() || &lane >= &chart_.lanes[2]) DrawLane(lane);
    }
    DrawAxis(behind, top);
    DrawViolations();
    svg_.append_attribute("viewBox") = fmt::format("0 0 {} {}", kWidth, Px(y_ + 22)).c_str();
  }

 private:
  double X(Time time) const {
    return kLeft + (kRight - kLeft) * Seconds(std::min(time, chart_.end)) / Seconds(chart_.end);
  }

  pugi::xml_node Text(double x, double y, const std::string& style, const std::string& text) const {
    return AddElement(svg_, "text", {{"x", Px(x)}, {"y", Px(y)}, {"class", style}}, text);
  }

  pugi::xml_node Box(Time from, Time to, double y, double height, const std::string& style) const {
    return AddElement(svg_, "rect",
                      {{"x", Px(X(from))},
                       {"y", Px(y)},
                       {"width", Px(std::max(X(to) - X(from), 1.0))},
                       {"height", Px(height)},
                       {"class", style}});
  }

  static void Tip(pugi::xml_node shape, const std::string& text) { AddElement(shape, "title", {}, text); }

  std::string ColourOf(const std::string& queue) {
    return queue.starts_with("root")
               ? fmt::format("q{}", colours_.try_emplace(queue, colours_.size()).first->second % kPalette)
               : "unqueued";
  }

  void DrawUsage(const QueueUsage& usage) {
    std::int64_t highest = 1;
    for (const Series* series : {&usage.truth, &usage.belief, &usage.guarantee, &usage.max}) {
      for (const auto& [at, value] : *series) highest = std::max(highest, value);
    }
    const double bottom = y_ + kUsageHeight;
    const auto y_of = [&](std::int64_t value) {
      return bottom - (kUsageHeight - 8) * static_cast<double>(value) / static_cast<double>(highest);
    };
    const auto outline = [&](const Series& series) {
      std::string path;
      for (std::size_t i = 0; i < series.size(); ++i) {
        const auto [at, value] = series[i];
        if (value == kNoLimit) continue;
        path += fmt::format("{}{} {}H{}", i == 0 || series[i - 1].second == kNoLimit ? "M" : "L", Px(X(at)),
                            Px(y_of(value)), Px(X(i + 1 < series.size() ? series[i + 1].first : kNever)));
      }
      return path;
    };
    Tip(Text(kLeft - 10, y_ + 30, "name", Shortened(usage.queue, 22)), usage.queue);
    Text(kLeft - 10, y_ + 45, "unit", Shortened(usage.type_name, 24));
    AddElement(svg_, "path",
               {{"d", fmt::format("{}V{}H{}Z", outline(usage.truth), Px(bottom), kLeft)},
                {"class", "truth " + ColourOf(usage.queue)}});
    double next_label = y_;
    std::vector<std::tuple<std::int64_t, const char*, const char*>> labels;
    for (const auto& [series, style, label] : {std::tuple(&usage.truth, "", "used"),
                                               {&usage.max, "max", "max"},
                                               {&usage.guarantee, "guarantee", "guarantee"},
                                               {&usage.belief, "belief", "core's books"}}) {
      if (series != &usage.truth)
        AddElement(svg_, "path", {{"d", outline(*series)}, {"class", fmt::format("line {}", style)}});
      const std::int64_t last = series->empty() ? kNoLimit : series->back().second;
      if (last != kNoLimit && (series != &usage.belief || last != usage.truth.back().second))
        labels.emplace_back(last, style, label);
    }
    std::ranges::stable_sort(labels, std::greater(), [](const auto& label) { return std::get<0>(label); });
    for (std::size_t i = 0; i < labels.size(); ++i) {
      const auto& [value, style, label] = labels[i];
      next_label = std::max(std::min(y_of(value) + 4, bottom + 4 - 12 * static_cast<double>(labels.size() - 1 - i)),
                            next_label + 12);
      Text(kRight + 6, next_label, style, fmt::format("{} {}", label, FormatQuantity(value, usage.type)));
    }
    y_ = bottom + 12;
  }

  // Each bar goes in the first row that is free by then.
  static std::vector<double> RowsOf(const Lane& lane) {
    std::vector<double> rows;
    std::vector<Time> free_from;
    for (const PodBar& bar : lane.bars) {
      auto row = std::ranges::find_if(free_from, [&](Time time) { return time <= bar.from; });
      if (row == free_from.end()) row = free_from.insert(row, 0s);
      *row = bar.to;
      rows.push_back(static_cast<double>(row - free_from.begin()));
    }
    return rows;
  }

  void DrawBar(const PodBar& bar, double y, bool waits) {
    const std::string tip = fmt::format("{} ({}), from {}{}", bar.name, bar.queue, FormatTime(bar.from),
                                        bar.to == kNever ? "" : " to " + FormatTime(bar.to));
    Tip(Box(bar.from, bar.to, y, kRowHeight - 2,
            fmt::format("pod {}{}{}", ColourOf(bar.queue), waits ? " waits" : "",
                        bar.is_placeholder ? " placeholder" : "")),
        tip);
    if (bar.marked != kNever)
      Tip(Box(bar.marked, bar.to, y, kRowHeight - 2, "marked"), bar.name + " is marked as a victim");
    const auto room = static_cast<std::size_t>(std::max((X(bar.to) - X(bar.from) - 14) / kLetterWidth, 0.0));
    if (room >= std::min<std::size_t>(bar.name.size(), 8))
      Text(X(bar.from) + 9, y + 10, "pod-name", Shortened(bar.name, room));
  }

  void DrawFlag(const Flag& flag, double y) const {
    constexpr std::array kShapes = {std::pair("fault", "m0-7l7 12h-14z"), std::pair("mark", "m0-5l5 5l-5 5l-5-5z"),
                                    std::pair("eviction", "m-4-4l8 8m0-8l-8 8"),
                                    std::pair("change", "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0")};
    const auto& [style, shape] = kShapes[static_cast<std::size_t>(flag.kind)];
    // A mark and the fault on its delete are milliseconds apart.
    const double x = X(flag.at) + (flag.kind == Flag::Kind::kFault ? 6 : 0);
    Tip(AddElement(svg_, "path", {{"d", fmt::format("M{} {}{}", Px(x), Px(y), shape)}, {"class", style}}),
        fmt::format("{}: {}", FormatTime(flag.at), flag.text));
  }

  void DrawLane(const Lane& lane) {
    const std::vector<double> rows = RowsOf(lane);
    const double height = kRowHeight * (rows.empty() ? 1 : std::ranges::max(rows) + 1) + 6;
    Box(0s, kNever, y_, height, "lane");
    Tip(Text(kLeft - 10, y_ + height / 2 + 4, "name", Shortened(lane.name, 22)), lane.name);
    for (std::size_t bar = 0; bar < rows.size(); ++bar)
      DrawBar(lane.bars[bar], y_ + 4 + rows[bar] * kRowHeight, &lane == &chart_.lanes[1]);
    for (const auto& [from, to] : lane.gaps) {
      if (to > from) Tip(Box(from, to, y_, height, "gap"), lane.name + " is away");
    }
    for (const Flag& flag : lane.flags) DrawFlag(flag, y_ + 10.5 + (flag.bar ? rows[*flag.bar] * kRowHeight : 0));
    y_ += height + 5;
  }

  void DrawAxis(pugi::xml_node behind, double top) const {
    Duration tick = 1s;
    for (int step = 0; chart_.end / tick > 12; ++step) tick = step % 3 == 1 ? tick * 5 / 2 : tick * 2;
    for (Time time = 0s; time <= chart_.end; time += tick) {
      AddElement(behind, "path", {{"d", fmt::format("M{} {}V{}", Px(X(time)), Px(top), Px(y_))}, {"class", "grid"}});
      Text(X(time), y_ + 13, "tick", FormatDuration(time));
    }
  }

  void DrawViolations() const {
    double y = 14;
    for (const auto& [began, rule] : chart_.violations) {
      const bool is_on_right = X(began) > kWidth / 2;
      AddElement(svg_, "path",
                 {{"d", fmt::format("M{} {}V{}", Px(X(began)), Px(y - 9), Px(y_))}, {"class", "violation"}});
      Text(X(is_on_right ? chart_.violations.front().first : chart_.violations.back().first) + (is_on_right ? -5 : 5),
           y, is_on_right ? "rule end" : "rule", fmt::format("{}, from {}", LabelOf(rule), FormatTime(began)));
      y += 14;
    }
  }

  pugi::xml_node svg_;
  const Chart& chart_;
  double y_ = 0;
  std::map<std::string, std::size_t> colours_;
};

}  // namespace

void AddSvgChart(pugi::xml_node parent, const Chart& chart) {
  Drawing(
      AddElement(parent, "svg", {{"role", "img"}, {"aria-label", "Queue usage, and the pods of each node, over time"}}),
      chart)
      .Draw();
}

}  // namespace ykchaos
