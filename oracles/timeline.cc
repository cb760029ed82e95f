// Picks the events that explain a violation.
#include <algorithm>

#include "oracles/judge.h"

namespace ykchaos {
namespace {

constexpr std::size_t kMostEvents = 12;
constexpr std::size_t kMostPods = 3;

// How much an event matters to the violation: 0 not at all, 1 as background, 2 as a direct cause.
int WeightOf(const Event& event, std::span<const PodId> pods, std::span<const NodeId> nodes) {
  const bool on_pod = std::ranges::count(pods, event.pod) > 0;
  const bool on_node = std::ranges::count(nodes, event.node) > 0;
  switch (event.kind) {
    case EventKind::kNodeAdded:
      return on_node && event.at > 0s ? 2 : 0;
    case EventKind::kNodeRemoved:
    case EventKind::kNodeEdited:
    case EventKind::kNodeCordoned:
    case EventKind::kNodeUncordoned:
      return on_node ? 2 : 0;
    case EventKind::kConfigWritten:
    case EventKind::kOutageBegan:
    case EventKind::kOutageEnded:
    case EventKind::kSchedulerStopped:
    case EventKind::kSchedulerStarted:
    case EventKind::kSchedulerBroke:
      return event.at > 0s ? 2 : 0;
    case EventKind::kFaultFired:
      return on_pod || on_node ? 2 : 1;
    case EventKind::kMarked:
      return on_pod || std::ranges::count(pods, event.asker()) > 0 ? 2 : 0;
    case EventKind::kCallFailed:
    case EventKind::kUnbooked:
    case EventKind::kTriggered:
    case EventKind::kAttemptFailed:
    case EventKind::kDeleteRequested:
    case EventKind::kPodUpdated:
    case EventKind::kPodResized:
    case EventKind::kFinalizerAdded:
    case EventKind::kPodSucceeded:
    case EventKind::kPodFailed:
    case EventKind::kPodDeleted:
      return on_pod ? 2 : 0;
    case EventKind::kPodCreated:
    case EventKind::kBooked:
    case EventKind::kPodStarted:
    case EventKind::kReserved:
      return on_pod ? 1 : 0;
    default:
      return 0;
  }
}

}  // namespace

std::vector<Event> EventsBehind(const History& history, const Violation& violation) {
  // When a violation names many pods, the same happened to each, so a few are enough.
  const std::size_t told = violation.pods.size() > kMostPods ? 1 : violation.pods.size();
  const auto pods = std::span(violation.pods).first(told);
  const Time end =
      InfoOf(violation.rule).needs_rest || violation.rule == Rule::kEvictionStorm ? kNever : violation.began;

  std::vector<NodeId> nodes = violation.nodes;
  for (const Event& event : history.events) {
    if (event.kind == EventKind::kPodBound && std::ranges::count(pods, event.pod) > 0) nodes.push_back(event.node);
  }
  std::vector<std::pair<int, std::size_t>> weighted;
  for (std::size_t i = 0; i < history.events.size() && history.events[i].at <= end; ++i) {
    if (const int weight = WeightOf(history.events[i], pods, nodes)) weighted.emplace_back(weight, i);
  }
  std::ranges::sort(weighted, std::greater());
  weighted.resize(std::min(weighted.size(), kMostEvents));
  std::ranges::sort(weighted, {}, &std::pair<int, std::size_t>::second);

  std::vector<Event> events;
  events.reserve(weighted.size());
  for (const auto& [weight, index] : weighted) events.push_back(history.events[index]);
  return events;
}

}  // namespace ykchaos
