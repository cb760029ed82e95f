#include "oracles/storm_meter.h"

namespace ykchaos {

void StormMeter::Observe(const Event& event) {
  switch (event.kind) {
    case EventKind::kMarked:
      if (roster_.pods()[event.pod].predecessor) evictions_.push_back(event);
      break;
    case EventKind::kPodCreated:
      if (roster_.pods()[event.pod].predecessor || roster_.Spec(event.pod).placeholder) break;
      ++pods_;
      [[fallthrough]];
    case EventKind::kPodSucceeded:
    case EventKind::kDeleteRequested:
    case EventKind::kNodeAdded:
    case EventKind::kNodeRemoved:
    case EventKind::kNodeCordoned:
    case EventKind::kNodeUncordoned:
    case EventKind::kConfigWritten:
    case EventKind::kFaultFired:
    case EventKind::kOutageEnded:
    case EventKind::kSchedulerStarted:
      if (!IsStorm()) evictions_.clear();
      break;
    default:
      break;
  }
}

}  // namespace ykchaos
