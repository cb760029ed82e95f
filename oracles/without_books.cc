#include "oracles/without_books.h"

#include <algorithm>
#include <map>
#include <vector>

#include "core/base/text.h"

namespace ykchaos {
namespace {

bool SchedulerRunsAtTheEnd(const History& history) {
  bool runs = false;
  for (const Event& event : history.events) {
    if (event.kind == EventKind::kSchedulerStarted) runs = true;
    if (event.kind == EventKind::kSchedulerStopped) runs = false;
    if (event.kind == EventKind::kSchedulerBroke && event.As<Breakdown>() != Breakdown::kDataRace) runs = false;
  }
  return runs;
}

// Whether some queue could rightly keep a pod from a node that has room for it.
bool QueuesCanHoldPodsBack(const History& history) {
  bool can_hold = false;
  for (const auto& config : history.configs) {
    ForEachQueue(config->DefaultPartition()->root, [&](const QueueSpec& queue, const std::string&) {
      can_hold = can_hold || !queue.limits.empty();
      for (const QueueQuota* quota : {&queue.quota, &queue.child_template}) {
        can_hold = can_hold || !quota->max.empty() || quota->max_applications > 0 ||
                   quota->properties.contains("application.unschedasks.backoff");
      }
    });
  }
  return can_hold;
}

class BookKeeper {
 public:
  explicit BookKeeper(const Roster& roster) : roster_(roster), books_(roster.pods().size(), roster.nodes().size()) {}

  void Apply(const Event& event) {
    switch (event.kind) {
      case EventKind::kSchedulerStopped:
        books_ = SchedulerBooks(roster_.pods().size(), roster_.nodes().size());
        apps_.clear();
        break;
      case EventKind::kAppPlaced:
        apps_[event.app] = {event.app, roster_.Name(event.queue())};
        break;
      case EventKind::kAppEntered:
        if (apps_.contains(event.app)) apps_[event.app].state = event.As<AppState>();
        break;
      case EventKind::kAskAdded:
        books_.core_pods[event.pod] = {.pending = true};
        break;
      case EventKind::kAskRemoved:
        books_.core_pods[event.pod].pending = false;
        Unreserve(event.pod);
        break;
      case EventKind::kBooked:
        books_.core_pods[event.pod] = {.allocated_on = event.node};
        Unreserve(event.pod);
        break;
      case EventKind::kUnbooked:
        books_.core_pods[event.pod].allocated_on = {};
        books_.core_pods[event.pod].marked = false;
        break;
      case EventKind::kReserved:
        books_.core_nodes[event.node].reservations.push_back(event.pod);
        break;
      case EventKind::kUnreserved:
        std::erase(books_.core_nodes[event.node].reservations, event.pod);
        break;
      case EventKind::kMarked:
        books_.core_pods[event.pod].marked = true;
        break;
      case EventKind::kTriggered:
      case EventKind::kTriggerWithdrawn:
        books_.core_pods[event.pod].triggered = event.kind == EventKind::kTriggered;
        break;
      default:
        break;
    }
  }

  SchedulerBooks Books() const {
    SchedulerBooks books = books_;
    for (const auto& [id, app] : apps_) {
      if (app.state != AppState::kCompleted && app.state != AppState::kFailed) books.apps.push_back(app);
    }
    // When an application is over, the core drops its asks and allocations, and not always with an event for each.
    for (const PodId pod : roster_.pods().ids()) {
      if (!std::ranges::binary_search(books.apps, roster_.AppOf(pod), {}, &CoreApp::id)) books.core_pods[pod] = {};
    }
    return books;
  }

 private:
  void Unreserve(PodId pod) {
    for (CoreNode& node : books_.core_nodes) std::erase(node.reservations, pod);
  }

  const Roster& roster_;
  SchedulerBooks books_;
  std::map<AppId, CoreApp> apps_;
};

}  // namespace

std::optional<RestEvidence> EvidenceIn(const History& history) {
  if (!SchedulerRunsAtTheEnd(history)) return std::nullopt;
  // The core tells of every application that it accepts or rejects.
  const bool has_core_events = std::ranges::any_of(history.events, [](const Event& event) {
    return event.kind == EventKind::kAppPlaced || event.kind == EventKind::kAppEntered ||
           event.kind == EventKind::kOriginatorChosen;
  });
  if (has_core_events) return RestEvidence::kCoreEvents;
  // No pod's queue is known. That does no harm as long as no queue could be the reason why a pod waits.
  return QueuesCanHoldPodsBack(history) ? std::nullopt : std::optional(RestEvidence::kCluster);
}

SchedulerBooks BooksFromEvents(const History& history) {
  BookKeeper keeper(history.roster);
  for (const Event& event : history.events) keeper.Apply(event);
  return keeper.Books();
}

}  // namespace ykchaos
