#include "oracles/news_in_flight.h"

namespace ykchaos {

void NewsInFlight::Apply(const Event& event) {
  switch (event.kind) {
    case EventKind::kNodeEdited:
      edited_.insert(event.node);
      break;
    case EventKind::kNodeAdded:
    case EventKind::kNodeRemoved:
      if (has_started_) changed_.insert(event.node);
      break;
    case EventKind::kNodeDelivered:
      if (event.detail == 0) {
        changed_.insert(event.node);
        break;
      }
      if (changed_.erase(event.node) > 0) node_arrived_ = event.at;
      if (edited_.erase(event.node) > 0) revision_arrived_ = event.at;
      break;
    case EventKind::kPodResized:
      resized_.insert(event.pod);
      break;
    case EventKind::kPodDeleted:
    case EventKind::kResizeDelivered:
      if (resized_.erase(event.pod) > 0) revision_arrived_ = event.at;
      break;
    case EventKind::kSchedulerStarted:
      has_started_ = true;
      changed_.clear();
      edited_.clear();
      resized_.clear();
      break;
    default:
      break;
  }
}

}  // namespace ykchaos
