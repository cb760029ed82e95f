#include "reports/chart.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "reports/queue_usage.h"

namespace ykchaos {
namespace {

constexpr std::size_t kMostUsages = 12;
constexpr std::size_t kMostNodeLanes = 16;
constexpr std::size_t kMostBarsOfALane = 60;

class LaneFold {
 public:
  explicit LaneFold(const History& history)
      : history_(history), roster_(history.roster), places_(roster_.pods().size()) {
    lanes = {{"scheduler"}, {"waiting"}};
    for (const NodeEntry& node : roster_.nodes()) lanes.push_back({.name = node.name, .gaps = {{0s, kNever}}});
    for (const Event& event : history.events) {
      if (event.kind == EventKind::kAppPlaced) leaf_of_.Ensure(event.app) = event.queue();
    }
    for (const Event& event : history.events) Apply(event);
  }

  static constexpr std::size_t kScheduler = 0;
  static constexpr std::size_t kWaiting = 1;
  static constexpr std::size_t kFirstNode = 2;

  std::vector<Lane> lanes;
  std::size_t pods_left_out = 0;

 private:
  struct Place {
    std::size_t lane = kWaiting;
    std::optional<std::size_t> bar;
    bool is_marked = false;
  };

  Lane& LaneOf(NodeId node) { return lanes[kFirstNode + node.value]; }

  void BeginBar(const Event& event, std::size_t lane) {
    EndBar(event);
    Place& place = places_[event.pod];
    place.lane = lane;
    place.bar.reset();
    std::vector<PodBar>& bars = lanes[lane].bars;
    if (bars.size() == kMostBarsOfALane) {
      ++pods_left_out;
      return;
    }
    const AppId app = roster_.AppOf(event.pod);
    std::string queue = app ? "no queue" : "foreign";
    if (leaf_of_.Contains(app) && leaf_of_[app]) queue = roster_.Name(leaf_of_[app]);
    place.bar = bars.size();
    bars.push_back({.name = roster_.Name(event.pod),
                    .queue = queue,
                    .from = event.at,
                    .is_placeholder = roster_.Spec(event.pod).placeholder});
  }

  PodBar* BarOf(PodId pod) {
    const Place& place = places_[pod];
    return place.bar ? &lanes[place.lane].bars[*place.bar] : nullptr;
  }

  void EndBar(const Event& event) {
    if (PodBar* bar = BarOf(event.pod)) bar->to = std::min(bar->to, event.at);
  }

  void Raise(Flag::Kind kind, const Event& event) {
    Flag flag = {kind, event.at, history_.Describe(event)};
    Lane* lane = event.node ? &LaneOf(event.node) : &lanes[kScheduler];
    if (event.pod) {
      flag.bar = places_[event.pod].bar;
      lane = &lanes[places_[event.pod].lane];
    }
    if (lane->flags.size() < 3 * kMostBarsOfALane) lane->flags.push_back(std::move(flag));
  }

  void SetGap(Lane& lane, const Event& event, bool begins) {
    if (event.at > 0s) Raise(Flag::Kind::kChange, event);
    const bool is_open = !lane.gaps.empty() && lane.gaps.back().second == kNever;
    if (begins && !is_open) lane.gaps.emplace_back(event.at, kNever);
    if (!begins && is_open) lane.gaps.back().second = event.at;
  }

  void Apply(const Event& event) {
    using enum EventKind;
    switch (event.kind) {
      case kPodCreated:
        if (!roster_.Spec(event.pod).foreign) BeginBar(event, kWaiting);
        break;
      case kPodBound:
        BeginBar(event, kFirstNode + event.node.value);
        break;
      case kMarked:
        places_[event.pod].is_marked = true;
        if (PodBar* bar = BarOf(event.pod)) bar->marked = std::min(bar->marked, event.at);
        Raise(Flag::Kind::kMark, event);
        break;
      case kPodDeleted:
        if (places_[event.pod].is_marked) Raise(Flag::Kind::kEviction, event);
        [[fallthrough]];
      case kPodSucceeded:
      case kPodFailed:
        EndBar(event);
        break;
      case kFaultFired:
        Raise(Flag::Kind::kFault, event);
        break;
      case kNodeAdded:
      case kNodeRemoved:
        SetGap(LaneOf(event.node), event, event.kind == kNodeRemoved);
        break;
      case kSchedulerStopped:
      case kSchedulerBroke:
      case kOutageBegan:
        SetGap(lanes[kScheduler], event, true);
        break;
      case kSchedulerStarted:
      case kOutageEnded:
        SetGap(lanes[kScheduler], event, false);
        break;
      case kConfigWritten:
      case kNodeCordoned:
      case kNodeUncordoned:
      case kDeleteRequested:
      case kPodUpdated:
      case kPodResized:
      case kNodeEdited:
        if (event.at > 0s) Raise(Flag::Kind::kChange, event);
        break;
      default:
        break;
    }
  }

  const History& history_;
  const Roster& roster_;
  IdVector<PodId, Place> places_;
  IdVector<AppId, QueueId> leaf_of_;
};

// Keeps the items that a violation names, and fills up with the first of the others. Their order stays.
template <typename Item>
void KeepAtMost(std::vector<Item>& items, std::size_t most, const std::set<std::string>& named,
                std::string Item::* name, const char* noun, Chart& chart) {
  if (items.size() <= most) return;
  std::ranges::stable_partition(items, [&](const Item& item) { return named.contains(item.*name); });
  chart.left_out.push_back(Plural(items.size() - most, noun));
  items.resize(most);
  std::ranges::stable_sort(items, {}, name);
}

// The wait for rest is mostly empty, and would squeeze the interesting part into a corner.
Time EndOfStory(const History& history, Time ended) {
  Time last = 0s;
  for (const Event& event : history.events) {
    if (event.kind != EventKind::kAppEntered && event.kind != EventKind::kAttemptFailed)
      last = std::max(last, event.at);
  }
  return std::max<Time>(std::min(ended, last + last / 4 + 2s), last + 1s);
}

}  // namespace

Chart ChartOf(const History& history, const RunResult& result) {
  Chart chart = {EndOfStory(history, result.ended), UsageOverTime(history)};
  std::set<std::string> named;
  for (const ReportedViolation& violation : result.violations) {
    named.insert(violation.nodes.begin(), violation.nodes.end());
    named.insert(violation.queues.begin(), violation.queues.end());
    if (std::ranges::count(chart.violations, violation.rule, &std::pair<Time, Rule>::second) == 0)
      chart.violations.emplace_back(violation.began, violation.rule);
  }
  std::ranges::sort(chart.violations);
  KeepAtMost(chart.queues, kMostUsages, named, &QueueUsage::queue, "queue chart", chart);
  LaneFold fold(history);
  std::vector<Lane> nodes(fold.lanes.begin() + LaneFold::kFirstNode, fold.lanes.end());
  KeepAtMost(nodes, kMostNodeLanes, named, &Lane::name, "node", chart);
  fold.lanes.resize(LaneFold::kFirstNode);
  chart.lanes = std::move(fold.lanes);
  std::ranges::move(nodes, std::back_inserter(chart.lanes));
  if (fold.pods_left_out > 0) chart.left_out.push_back(Plural(fold.pods_left_out, "pod bar"));
  return chart;
}

}  // namespace ykchaos
