#include "harness/search/gate/side_by_side.h"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <vector>

#include <fmt/core.h>

namespace ykchaos {
namespace {

constexpr std::size_t kMostRows = 40;
constexpr std::size_t kRowsOfContext = 3;

struct Cell {
  Time at = kNever;
  EventKind kind{};
  std::string text;
  // Among the placements of its run. 0 for any other event, or if the order is not what differs.
  int place = 0;
};

struct Row {
  bool IsAlike() const { return base.text == patched.text; }
  Time at() const { return std::min(base.at, patched.at); }

  Cell base;
  Cell patched;
};

bool IsWorthShowing(const Event& event, const Trait& trait) {
  // Each of these follows from an event that is shown.
  constexpr std::array kEchoes = {EventKind::kPodStarted,    EventKind::kPodTerminating, EventKind::kPodUnschedulable,
                                  EventKind::kCallStarted,   EventKind::kCallSucceeded,  EventKind::kPodDelivered,
                                  EventKind::kConfigApplied, EventKind::kAppPlaced,      EventKind::kOriginatorChosen,
                                  EventKind::kAskAdded,      EventKind::kAskRemoved,     EventKind::kPodBound,
                                  EventKind::kUnbooked,      EventKind::kTriggered,      EventKind::kAppEntered};
  if (trait.topic.starts_with(kEventKinds[event.kind])) return true;
  return event.at > 0s && std::ranges::count(kEchoes, event.kind) == 0;
}

std::vector<Cell> CellsOf(const History& history, const Trait& trait) {
  std::vector<Cell> cells;
  int places = 0;
  for (const Event& event : history.events) {
    if (!IsWorthShowing(event, trait)) continue;
    const bool is_ordered = trait.aspect == Aspect::kOrder && trait.topic.starts_with(kEventKinds[event.kind]);
    cells.push_back({event.at, event.kind, history.Describe(event), is_ordered ? ++places : 0});
  }
  return cells;
}

// An event shares its row with the same event of the other side, if that came at about the same time.
std::vector<Row> RowsOf(const std::vector<Cell>& base, const std::vector<Cell>& patched) {
  std::vector<Row> rows;
  std::map<std::pair<std::string, int>, std::deque<std::size_t>> unmatched;
  for (const Cell& cell : base) {
    unmatched[{cell.text, cell.place}].push_back(rows.size());
    rows.push_back({.base = cell});
  }
  for (const Cell& cell : patched) {
    std::deque<std::size_t>& twins = unmatched[{cell.text, cell.place}];
    while (!twins.empty() && rows[twins.front()].base.at < cell.at - kSameMoment) twins.pop_front();
    if (twins.empty() || rows[twins.front()].base.at > cell.at + kSameMoment) {
      rows.push_back({.patched = cell});
    } else {
      rows[twins.front()].patched = cell;
      twins.pop_front();
    }
  }
  std::ranges::stable_sort(rows, {}, &Row::at);
  return rows;
}

// Puts two events of one kind that differ, and that happen at about the same time, in one row.
std::vector<Row> Joined(const std::vector<Row>& rows) {
  std::vector<Row> joined;
  std::map<EventKind, std::deque<std::size_t>> halves_by_kind;
  for (const Row& row : rows) {
    std::deque<std::size_t>& halves = halves_by_kind[row.base.text.empty() ? row.patched.kind : row.base.kind];
    while (!halves.empty() && joined[halves.front()].at() < row.at() - kSameMoment) halves.pop_front();
    if (!row.IsAlike() && !halves.empty() && joined[halves.front()].base.text.empty() != row.base.text.empty()) {
      Row& half = joined[halves.front()];
      half = row.base.text.empty() ? Row{half.base, row.patched} : Row{row.base, half.patched};
      halves.pop_front();
      continue;
    }
    if (!row.IsAlike()) halves.push_back(joined.size());
    joined.push_back(row);
  }
  return joined;
}

std::string TextOf(const Cell& cell) {
  return cell.text.empty() ? "" : fmt::format("{:>6.1f}s {}", Seconds(cell.at), cell.text);
}

char MarkOf(const Row& row) {
  if (row.IsAlike()) return ' ';
  if (row.base.text.empty()) return '>';
  return row.patched.text.empty() ? '<' : '|';
}

// The positions of the rows that differ, and of those near them.
std::vector<std::size_t> RowsToShow(const std::vector<Row>& rows) {
  std::vector<std::size_t> shown;
  for (std::size_t differing = 0; differing < rows.size(); ++differing) {
    if (rows[differing].IsAlike()) continue;
    const std::size_t first =
        std::max(differing - std::min(differing, kRowsOfContext), shown.empty() ? 0 : shown.back() + 1);
    for (std::size_t i = first; i <= differing + 1 && i < rows.size(); ++i) shown.push_back(i);
  }
  shown.resize(std::min(shown.size(), kMostRows));
  return shown;
}

}  // namespace

std::string SideBySide(const History& base, const History& patched, const Trait& trait) {
  const std::vector<Row> rows = Joined(RowsOf(CellsOf(base, trait), CellsOf(patched, trait)));
  const std::vector<std::size_t> shown = RowsToShow(rows);
  if (shown.empty()) return "    The two timelines are alike.\n";
  constexpr std::string_view kLeftTitle = "without the patch";
  std::size_t width = kLeftTitle.size();
  for (const std::size_t i : shown) width = std::max(width, TextOf(rows[i].base).size());
  std::string text = fmt::format("    {:<{}}   with the patch\n", kLeftTitle, width);
  std::size_t next = 0;
  const auto skip_to = [&](std::size_t row) {
    if (row > next) text += fmt::format("    ... {}\n", Plural(row - next, "more row"));
    next = row + 1;
  };
  for (const std::size_t i : shown) {
    skip_to(i);
    text += fmt::format("    {:<{}} {} {}", TextOf(rows[i].base), width, MarkOf(rows[i]), TextOf(rows[i].patched));
    text.resize(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  skip_to(rows.size());
  return text;
}

}  // namespace ykchaos
